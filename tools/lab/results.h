#pragma once

#include <deque>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "io/run_folder.h"

namespace shunt::lab {

// Some solvers on some cases, by their numbers in a Results.
struct Selection {
  static Selection First(size_t solvers, size_t cases);

  std::vector<int> solvers;
  std::vector<int> cases;
};

// Runs in memory, with each case and solver stored once.
class Results {
 public:
  struct Solver : io::SolverRecord {
    io::TextFields limits;  // Runs under different limits are different solvers'.
  };

  // A case is new if its name or its contents are; a solver if its identity, build or limits are.
  int NumberOf(io::CaseRecord puzzle);
  int NumberOf(io::SolverRecord solver, const io::TextFields& limits);

  // Of two runs of the same thing, the first stands.
  void Add(int solver, int puzzle, io::Measurement measured);

  [[nodiscard]] const std::deque<io::CaseRecord>& cases() const { return cases_; }
  [[nodiscard]] const std::vector<Solver>& solvers() const { return solvers_; }
  [[nodiscard]] const io::Measurement* Find(int solver, int puzzle) const;

 private:
  std::deque<io::CaseRecord> cases_;
  std::vector<Solver> solvers_;
  std::deque<io::Measurement> runs_;
  absl::flat_hash_map<std::pair<absl::string_view, absl::string_view>, int> case_numbers_;
  absl::flat_hash_map<std::string, int> solver_numbers_;
  absl::flat_hash_map<std::pair<int, int>, const io::Measurement*> index_;
};

// The settings of a run folder that bear on a solver, not on the cases.
io::TextFields LimitsAmong(io::TextFields settings);

// Adds the folders' runs and selects them all, but for cases that were later changed.
absl::StatusOr<Selection> LoadFolders(std::span<const std::string> paths, Results& results,
                                      const io::Warn& warn);

}  // namespace shunt::lab
