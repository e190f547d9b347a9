// Maps the stored structs to JSON and back, field for field.

#pragma once

#include "io/json.h"
#include "io/stored/conclusion.h"
#include "io/stored/version.h"

namespace shunt::io {

// The library's macros map only to its own type, which keeps no order of fields.
using MappedJson = nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SolverId, identity, build, series, version)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SolverRecord, id, spec, name, parameters)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Judge, number, files, rules)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Version, name, number, command, build, judge, date, comment,
                                   commit, uncommitted, shard_count, shards)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SweptParameter, name, is_range, logarithmic, fallback, zero,
                                   parent, parent_values)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StoredConclusion::Runs, solvers, cases, repeats)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StoredConclusion::Sweep, method, best, defaults, has_baseline,
                                   by_time, runs, finished, swept, search, check, settings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StoredConclusion, sweep, sweep_is_last, compared, stopped_early,
                                   changed_cases, baseline, group_by, best_known)

}  // namespace shunt::io
