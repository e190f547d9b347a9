// What one sweep has tried, and at what cost. It counts a run that the folder already held like a
// new one, and ignores the runs that it did not ask for, so a resumed sweep repeats an unbroken
// one.

#pragma once

#include "tools/lab/results/case_scale.h"
#include "tools/lab/running/runner.h"
#include "tools/lab/tuning/space.h"

namespace shunt::lab {

class Trials {
 public:
  struct Candidate {
    Point point;
    std::string spec;  // With every swept parameter.
    int solver;
    std::map<int, Results::Runs> runs;  // By case.
    int successes = 0;
  };

  // Unless the user named a measure, it tunes the effort for as long as no setting has changed a
  // value.
  Trials(Runner& runner, const Space& space) : runner_(runner), space_(space) {}

  [[nodiscard]] const std::vector<Candidate>& candidates() const { return candidates_; }
  // All the repeats on one case count as one.
  [[nodiscard]] int runs() const { return runs_; }
  [[nodiscard]] double seconds() const { return seconds_; }

  // The candidate that has the point's values, if there is one.
  [[nodiscard]] std::optional<int> Find(const Point& point) const;

  // Returns the candidate's number, which is an old one's if it would run alike.
  absl::StatusOr<int> Add(const Point& point);

  [[nodiscard]] int RunsNeeded(std::span<const int> candidates, std::span<const int> cases) const;
  // A candidate that keeps timing out gets no more runs.
  absl::Status Run(std::vector<int> candidates, std::span<const int> cases);

  // Whether it has timed out, where another has succeeded, three times more than twice its
  // successes.
  [[nodiscard]] bool KeepsTimingOut(int candidate) const;
  // Gives each candidate's mean loss, less what is due to the cases that it happened to get.
  [[nodiscard]] std::vector<double> FairLosses() const;
  // Gives its loss less the other's, on the cases that they share.
  [[nodiscard]] Interval Compare(int candidate, int other) const;

 private:
  struct Scales {
    CaseScale measure;
    CaseScale effort;
  };

  void Record(Candidate& candidate, int puzzle);
  [[nodiscard]] double LossOf(int candidate, int puzzle) const;

  Runner& runner_;
  const Space& space_;
  std::vector<Candidate> candidates_;
  std::map<io::TextFields, int> by_values_;
  std::map<int, int> by_solver_;
  std::map<int, Scales> scales_;  // By case.
  bool values_vary_ = false;
  double largest_figure_ = 0;
  int runs_ = 0;
  double seconds_ = 0;
};

}  // namespace shunt::lab
