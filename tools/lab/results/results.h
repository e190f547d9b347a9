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
#include "io/stored/run_folder.h"

namespace shunt::lab {

// Some solvers on some cases, by their numbers in a Results, and how they are to be compared.
struct Selection {
  static Selection First(size_t solvers, size_t cases);

  std::vector<int> solvers;
  std::vector<int> cases;
  int repeats = std::numeric_limits<int>::max();  // The most of each run that count.
  std::optional<int> baseline;  // The others are measured against it, and otherwise the leader.
  std::optional<int> winner;    // A sweep's choice, which leads whatever its score.
  bool sequential = false;  // The results decided when to stop, so the intervals allow for that.
};

struct RunCounts {
  int made = 0;
  int reused = 0;
};

// Runs in memory, with each case and solver stored once.
class Results {
 public:
  struct Solver : io::SolverRecord {
    io::TextFields limits;  // Runs under different limits are different solvers'.
  };
  using Runs = absl::InlinedVector<const io::Measurement*, 1>;

  explicit Results(io::Objective objective = {}) : objective_(objective) {}

  // A case is new if its name or its contents are; a solver if its identity, build, generation or
  // limits are. A known case gains the features that it lacked, and a known solver a new name.
  int NumberOf(io::CaseRecord puzzle);
  int NumberOf(io::SolverRecord solver, const io::TextFields& limits);
  void Respell(int solver, const io::SolverRecord& record) {
    static_cast<io::SolverRecord&>(solvers_[solver]) = record;
  }

  // Of two runs of the same thing the first stands, unless it failed.
  void Add(int solver, int puzzle, io::Measurement measured);
  void ForgetFailures(int solver, int puzzle);

  [[nodiscard]] const io::Objective& objective() const { return objective_; }
  [[nodiscard]] const std::deque<io::CaseRecord>& cases() const { return cases_; }
  [[nodiscard]] const std::vector<Solver>& solvers() const { return solvers_; }
  [[nodiscard]] const io::Measurement* Find(int solver, int puzzle, int repeat = 0) const;
  // Those among the first so many repeats, in order.
  [[nodiscard]] Runs RunsOf(int solver, int puzzle, int repeats) const;

  // The last of the solvers that has this name, spec or identity. The error lists those that there
  // are.
  [[nodiscard]] absl::StatusOr<int> FindSolver(const std::string& name,
                                               std::span<const int> among) const;
  // Of the slowest of these solvers. One that has not run is taken to be like all runs so far.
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

// The settings of a run folder that bear on a solver, not on the cases.
io::TextFields LimitsAmong(io::TextFields settings);

// Makes `results` the folders' runs and selects them all, but for cases that were later changed and
// solvers that were later run afresh.
absl::StatusOr<Selection> LoadFolders(std::span<const std::string> paths, Results& results,
                                      const io::Warn& warn);

}  // namespace shunt::lab
