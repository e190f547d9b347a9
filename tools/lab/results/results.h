// Runs in memory, with each case and solver stored once.

#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "io/stored/run_folder.h"

namespace shunt::lab {

// Some solvers on some cases, by their numbers in a Results, and how they are to be compared.
struct Selection {
  std::vector<int> solvers;
  std::vector<int> cases;
  int repeats = std::numeric_limits<int>::max();  // Only so many repeats of a run count.
  std::optional<int> baseline;  // The others are measured against it, and otherwise the leader.
  std::optional<int> winner;    // A sweep's choice, which leads whatever its score.
  // If this is set, only the runs that it admits count.
  std::function<bool(const io::CaseRecord&, const io::Measurement&)> admits;
};

// What a sweep came to.
struct Findings : io::SweepResult {
  Selection search;  // The most promising setting comes first.
  Selection check;   // The winner and the defaults on unseen cases, unless they are the same.
};

// How the user wants to see the results.
struct View {
  std::vector<std::string> where;
  std::vector<std::string> group_by;
  std::string baseline;
  std::string best_known;
  std::optional<io::Measure> rank_by;
};

struct RunCounts {
  int made = 0;
  int reused = 0;
};

class Results {
 public:
  struct Solver : io::SolverRecord {
    // Whether it is a version of a command, and not a built-in strategy or a sweep's setting.
    [[nodiscard]] bool is_version() const { return !id.series.empty(); }

    std::string folder;
    io::TextFields limits;
    double time_limit = 0;
    io::Version about;
    bool stopped_early = false;    // Whether its results decided how many cases it got.
    bool has_other_judge = false;  // Whether its judge is not the one that ChooseJudge named.
  };
  using Runs = absl::InlinedVector<const io::Measurement*, 1>;

  // If it `merges` folders, a solver joins its equal from another folder that has the same limits.
  // Of a command's versions, only the newest of each folder can do so.
  explicit Results(io::Objective objective = {}, bool merges = false)
      : objective_(objective), merges_(merges) {}

  // Adds the runs that the folder has gained since it was last read.
  absl::Status Read(io::RunFolder& folder, const io::Warn& warn);
  void Add(io::RunRecord run, const io::RunFolder& folder);
  // Of two runs of the same thing the first stands, unless it failed or needed its grace.
  void Add(int solver, int puzzle, io::Measurement measured);
  void ForgetFailures(int solver, int puzzle);

  // A case is new if its name or its contents are. It becomes the current case of its name. With no
  // fingerprint, it stands for the current case of its name, or else for the first to come.
  int NumberOf(io::CaseRecord puzzle);
  int NumberOf(io::SolverRecord solver, const io::RunFolder& folder);
  // From now on the solver is shown as it is written here.
  void Respell(int solver, const io::SolverRecord& spelling);
  void MarkStoppedEarly(int solver, bool early) { solvers_[solver].stopped_early = early; }
  // Call it once. The measure also decides which runs have failed: by time, a run needs no score,
  // and may not use its grace.
  void RankBy(io::Measure measure);
  void ChooseJudge(const std::string& folder, const io::Judge& judge);

  [[nodiscard]] const io::Objective& objective() const { return objective_; }
  [[nodiscard]] io::Measure measure() const { return measure_; }
  [[nodiscard]] bool has_negative_values() const { return has_negative_values_; }
  [[nodiscard]] bool has_repeats() const {
    return std::ranges::any_of(runs_, &io::Measurement::repeat);
  }
  // A feature of a case is not a number if the runs on the case gave it different values.
  [[nodiscard]] const std::deque<io::CaseRecord>& cases() const { return cases_; }
  [[nodiscard]] const std::vector<Solver>& solvers() const { return solvers_; }
  [[nodiscard]] std::optional<int> Find(const io::SolverId& id, const std::string& folder) const;
  [[nodiscard]] std::optional<int> CaseNamed(absl::string_view name) const;
  // The folder must have been read.
  [[nodiscard]] io::Judge JudgeOfLatestRuns(const io::RunFolder& folder) const;
  // Lists the solvers but for those that --fresh has set aside, and the current cases by name.
  [[nodiscard]] std::vector<int> CurrentSolvers() const;
  [[nodiscard]] std::vector<int> CurrentCases() const;
  // Gives the current fingerprint of each name that has had several.
  [[nodiscard]] io::TextFields ChangedCases() const;
  void SortByName(std::vector<int>& cases) const;
  // Lists the versions that share this one's series, folder and judge, the oldest first.
  [[nodiscard]] std::vector<int> VersionsLike(int solver) const;

  [[nodiscard]] const io::Measurement* Find(int solver, int puzzle, int repeat = 0) const;
  // These give the runs in the order of their repeats.
  [[nodiscard]] Runs RunsOf(int solver, int puzzle,
                            int repeats = std::numeric_limits<int>::max()) const;
  [[nodiscard]] Runs RunsOf(int solver, int puzzle, const Selection& selection) const;
  [[nodiscard]] size_t CountUnrun(int solver, std::span<const int> cases) const;
  // Returns the time that the slowest of these solvers takes, with the making of a case and the
  // judging of its answer. A solver that has not run is taken to be like all runs so far.
  [[nodiscard]] std::optional<double> SlowestMeanSeconds(std::span<const int> solvers) const;

 private:
  [[nodiscard]] bool IsCurrent(int puzzle) const;
  void ApplyMeasure(int solver, io::Measurement& run) const;
  void LearnFeatures(io::CaseRecord& puzzle, io::Shared<io::Features>& told);

  io::Objective objective_;
  bool merges_;
  bool has_negative_values_ = false;
  io::Measure measure_ = io::Measure::kValue;
  std::deque<io::CaseRecord> cases_;
  std::vector<Solver> solvers_;
  std::deque<io::Measurement> runs_;
  absl::flat_hash_map<absl::string_view, int> current_cases_;  // By name.
  absl::flat_hash_set<int> earlier_folders_cases_;
  // The cases that share their name with another, by name and fingerprint.
  std::map<std::pair<std::string, std::string>, int> namesakes_;
  std::map<std::string, absl::flat_hash_map<io::SolverId, int>> solver_numbers_;  // By folder.
  absl::flat_hash_map<std::string, int> merged_solvers_;
  absl::flat_hash_map<std::pair<int, int>, Runs> index_;
  io::Shared<io::Features> last_features_;
};

}  // namespace shunt::lab
