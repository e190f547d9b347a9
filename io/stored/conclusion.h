// What a run folder's conclusion.json says of its experiments, so that `report` can say what they
// said.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/stored/identity.h"

namespace shunt::io {

struct SweptParameter {
  std::string name;
  bool is_range = false;
  bool logarithmic = false;
  std::string fallback;  // Its value in the defaults, if that is known.
  std::string zero;      // The word that 0 stands for, such as "all".
  // If it has a parent, it counts only while the parent has one of these values.
  std::string parent;
  std::vector<std::string> parent_values;
};

// What a sweep came to, apart from which runs it made.
struct SweepResult {
  std::string method;
  std::string best;      // It is empty if no run succeeded.
  std::string defaults;  // The spec of the defaults, or of the baseline in their place.
  bool has_baseline = false;
  Measure measure = Measure::kValue;
  int runs = 0;
  bool finished = false;
  std::vector<SweptParameter> swept;
  TextFields at_range_end;  // The winner's values that are an end of their ranges.
};

struct StoredConclusion {
  struct Runs {
    std::vector<SolverId> solvers;
    std::vector<std::string> cases;
    int repeats = 1;
  };
  struct Sweep : SweepResult {
    Runs search;
    Runs check;
    std::vector<SolverRecord> settings;
  };

  Sweep sweep;                 // The latest sweep. Its method is empty if there has been none.
  bool sweep_is_last = false;  // Whether no comparison has come after that sweep.
  // The solvers of all comparisons. These and a sweep's settings are as they were last typed, which
  // may differ from the runs that an earlier experiment logged.
  std::vector<SolverRecord> compared;
  std::vector<SolverId> stopped_early;  // Their results decided how many cases they got.
  TextFields changed_cases;  // By name, the fingerprint that the last experiment on a case saw.
  // The last experiment's flags. The table's path starts from the run folder.
  SolverId baseline;
  std::vector<std::string> group_by;
  std::string best_known;
  std::optional<Measure> rank_by;  // It is empty until an experiment names one.
};

}  // namespace shunt::io
