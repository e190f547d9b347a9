// A run folder's conclusion.json. It holds how the experiments were judged, so that `report` says
// what they said. A solver is named in it by SolverRecord::Key.

#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "io/stored/objective.h"

namespace shunt::io {

struct SweptParameter {
  std::string name;
  bool is_range = false;
  bool logarithmic = false;
  std::string fallback;  // Its value in the defaults, if that is known.
  std::string zero;      // What 0 stands for, if not itself.
  // If it has a parent, it counts only while the parent has one of these values.
  std::string parent;
  std::vector<std::string> parent_values;
};

// What a sweep came to, apart from which runs it made.
struct SweepResult {
  std::string method;
  std::string best;      // Empty if no run succeeded.
  std::string defaults;  // Or the baseline, in their place.
  bool has_baseline = false;
  bool by_time = false;  // Whether the sweep was told to tune the time.
  int runs = 0;
  bool finished = false;
  std::vector<SweptParameter> swept;
};

struct StoredConclusion {
  struct Runs {
    std::vector<std::string> solvers;
    std::vector<std::string> cases;
    int repeats = 1;
  };
  // A run may have been logged by an earlier experiment, which spelled its solver otherwise.
  struct Spelling {
    std::string spec;
    std::string name;
    TextFields parameters;
  };
  struct Sweep : SweepResult {
    Runs search;
    Runs check;
    std::map<std::string, Spelling> settings;
  };

  std::optional<Sweep> sweep;  // The latest.
  bool sweep_is_last = false;  // No comparison has come after it.
  std::map<std::string, Spelling> compared;
  // The solvers whose results decided how many cases they got. "*" stands for all.
  std::set<std::string> stopped_early;
  TextFields changed_cases;  // By name: the fingerprint that the last experiment on it saw.
  // The last experiment's flags. The table's path starts from the run folder.
  std::string baseline;
  std::vector<std::string> group_by;
  std::string best_known;
};

// A folder that has no such file has an empty conclusion.
absl::StatusOr<StoredConclusion> ReadConclusion(const std::string& folder);
absl::Status WriteConclusion(const std::string& folder, const StoredConclusion& conclusion);

}  // namespace shunt::io
