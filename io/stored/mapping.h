// Maps the stored structs to JSON and back, field for field.

#pragma once

#include "io/json.h"
#include "io/stored/conclusion.h"
#include "io/stored/identity.h"

namespace shunt::io {

// The library's macros map only to its own type, which keeps no order of fields.
using MappedJson = nlohmann::json;

// NOLINTNEXTLINE(modernize-avoid-c-arrays): the library's macro has one.
NLOHMANN_JSON_SERIALIZE_ENUM(Measure, {{Measure::kValue, "value"},
                                       {Measure::kTotal, "total"},
                                       {Measure::kTime, "time"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Objective, kind, by_rank, verified)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SolverId, identity, build, series, version)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SolverRecord, id, spec, name, parameters)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Judge, number, files, rules)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Version, name, number, command, build, judge, date, comment,
                                   commit, uncommitted, shard_count, shards)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SweptParameter, name, is_range, logarithmic, fallback, zero,
                                   parent, parent_values)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StoredConclusion::Runs, solvers, cases, repeats)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StoredConclusion::Sweep, method, best, defaults, has_baseline,
                                   measure, runs, finished, swept, at_range_end, search, check,
                                   settings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StoredConclusion, sweep, sweep_is_last, compared, stopped_early,
                                   changed_cases, baseline, group_by, best_known, rank_by)

}  // namespace shunt::io
