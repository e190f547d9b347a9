// Everything that the user tells an experiment.

#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tools/games/run_limits.h"
#include "tools/lab/problems/problem.h"
#include "tools/lab/results/results.h"

namespace shunt::lab {

// What one run may use.
struct Allowance : games::RunLimits {
  std::optional<double> memory_mb;
  std::optional<double> grace;
  std::set<int> ok_exits;  // The exit codes, beside 0, that are no failure.
};

enum class Method : uint8_t { kGrid, kRandom, kGuided };
inline constexpr std::array kMethodNames = {"grid", "random", "guided"};

struct SweepOptions {
  std::vector<std::string> parameters;
  // By default it is a grid if every parameter has a list and there is no budget, and otherwise
  // guided.
  std::optional<Method> method;
  // The budget includes the final check.
  std::optional<int> runs;
  std::optional<double> seconds;  // The runs' own times, added up.
  int batch = 4;                  // The number of new settings in each early round.
};

struct Request {
  // Lists the limits as a run folder stores them. A custom problem's exit codes are its judge's
  // rules.
  [[nodiscard]] io::TextFields StoredLimits() const {
    const auto text = [](const auto& limit, const char* none) {
      return limit ? absl::StrCat(*limit) : none;
    };
    return {{"time-limit", text(limits.EffectiveSeconds(), "none")},
            {"work-limit", text(limits.work, "none")},
            {"memory-limit", text(limits.memory_mb, "")},
            {"grace", text(limits.grace, "")},
            {"ok-exit", problem.game == kCustom ? "" : absl::StrJoin(limits.ok_exits, ",")},
            {"threads", absl::StrCat(limits.threads)},
            {"seed", absl::StrCat(limits.seed)}};
  }

  std::optional<SweepOptions> sweep;  // Without it, the experiment is a comparison.
  std::string folder;
  std::vector<std::string> strategies;  // A sweep has one.
  ProblemOptions problem;               // If it names no game, the cases show which it is.
  std::vector<std::string> case_folders;
  std::vector<uint64_t> seeds;
  Allowance limits{{.threads = 1}};
  int repeats = 1;
  bool until_clear = false;
  bool discards_outputs = false;
  bool resumes = false;
  bool retries_failures = false;
  std::vector<std::string> fresh;  // The names or specs whose old runs are not to be reused.
  std::vector<std::string> watched;
  std::string comment;
  Words build;
  std::optional<int> jobs;
  std::optional<io::Shard> shard;
  std::optional<Words> sbatch_options;  // It is set to run on Slurm.
  View view;
};

}  // namespace shunt::lab
