// Runs in memory, with each case and solver stored once.

#pragma once

#include <deque>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "io/stored/conclusion.h"
#include "io/stored/run_folder.h"
#include "io/stored/versions.h"

namespace shunt::lab {

// Some solvers on some cases, by their numbers in a Results, and how they are to be compared.
struct Selection {
  static Selection First(size_t solvers, size_t cases);

  std::vector<int> solvers;
  std::vector<int> cases;
  int repeats = std::numeric_limits<int>::max();  // The most of each run that count.
  std::optional<int> baseline;  // The others are measured against it, and otherwise the leader.
  std::optional<int> winner;    // A sweep's choice, which leads whatever its score.
  bool by_time = false;         // A run is scored by its time, and not by its value.
};

// What a sweep came to.
struct Findings : io::SweepResult {
  Selection search;  // The most promising first.
  Selection check;   // The winner and the defaults on unseen cases. Empty if they are the same.
};

// How the user wants to see the results.
struct View {
  std::vector<std::string> where;
  std::vector<std::string> group_by;
  std::string baseline;
  std::string best_known;
};

struct RunCounts {
  int made = 0;
  int reused = 0;
};

// What a run folder says of its solvers, beside their runs.
struct Origin {
  static absl::StatusOr<Origin> Of(const io::RunFolder& folder);

  std::string folder;
  io::TextFields limits;
  std::vector<io::Version> versions;
  io::StoredConclusion conclusion;
  bool merges = false;  // Its newest versions join their equals from other folders.
};

class Results {
 public:
  struct Solver : io::SolverRecord {
    // Whether it is a version of a command, and not a built-in strategy or a sweep's setting.
    [[nodiscard]] bool is_version() const { return about.number > 0 && parameters.empty(); }
    [[nodiscard]] bool IsJudgedBy(const std::string& judge) const {
      return about.judge.empty() || judge.empty() || about.judge == judge;
    }

    std::string folder;
    io::TextFields limits;  // Runs under different limits are different solvers'.
    io::Version about;
    bool stopped_early = false;  // Its results decided how many cases it got.
    bool set_aside = false;      // It was run afresh later.
  };
  using Runs = absl::InlinedVector<const io::Measurement*, 1>;

  explicit Results(io::Objective objective = {}) : objective_(objective) {}

  // A case is new if its name or its contents are; a solver if its key or its limits are. A known
  // case gains the features that it lacked, and a known solver a new name.
  int NumberOf(io::CaseRecord puzzle);
  int NumberOf(io::SolverRecord solver, const Origin& origin);
  void Respell(int solver, const io::StoredConclusion::Spelling& spelling);
  void MarkStoppedEarly(int solver, bool early) { solvers_[solver].stopped_early = early; }
  // Of two runs of the same thing the first stands, unless it failed.
  void Add(int solver, int puzzle, io::Measurement measured);
  void ForgetFailures(int solver, int puzzle);
  // Comes after logs have been read. It finds the solvers that are set aside, and numbers the
  // builds of a folder of format 1 or 2 as versions.
  void Settle();

  [[nodiscard]] const io::Objective& objective() const { return objective_; }
  [[nodiscard]] const std::deque<io::CaseRecord>& cases() const { return cases_; }
  [[nodiscard]] const std::vector<Solver>& solvers() const { return solvers_; }
  // The solvers that are not set aside.
  [[nodiscard]] std::vector<int> Current() const;
  // The versions that share this one's name and folder, oldest first.
  [[nodiscard]] std::vector<int> VersionsLike(int solver) const;
  [[nodiscard]] const io::Measurement* Find(int solver, int puzzle, int repeat = 0) const;
  // Those among the first so many repeats, in order.
  [[nodiscard]] Runs RunsOf(int solver, int puzzle, int repeats) const;
  // The time that the slowest of these solvers takes, with the making of a case and the judging of
  // its answer. One that has not run is taken to be like all runs so far.
  [[nodiscard]] std::optional<double> SlowestMeanSeconds(std::span<const int> solvers) const;

 private:
  io::Objective objective_;
  std::deque<io::CaseRecord> cases_;
  std::vector<Solver> solvers_;
  std::deque<io::Measurement> runs_;
  absl::flat_hash_map<std::pair<absl::string_view, absl::string_view>, int> case_numbers_;
  absl::flat_hash_map<std::string, int> solver_numbers_;
  absl::flat_hash_map<std::pair<int, int>, Runs> index_;
};

}  // namespace shunt::lab
