// What one sweep has tried, and at what cost. It counts a run that the folder already held like a
// new one, and ignores the runs that it did not ask for, so a resumed sweep repeats an unbroken
// one.

#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/lab/results/case_scale.h"
#include "tools/lab/running/runner.h"
#include "tools/lab/statistics/statistics.h"
#include "tools/lab/tuning/space.h"

namespace shunt::lab {

class Trials {
 public:
  struct Candidate {
    Point point;
    std::string spec;  // With every swept parameter.
    int solver;
    std::map<int, Results::Runs> runs;  // By case.
  };

  // With no `criterion` it is the value, or the effort for as long as no setting has changed a
  // value.
  Trials(Runner& runner, const Space& space, std::optional<Criterion> criterion)
      : runner_(runner), space_(space), criterion_(criterion) {}

  [[nodiscard]] const std::vector<Candidate>& candidates() const { return candidates_; }
  // All the repeats on one case count as one.
  [[nodiscard]] int runs() const { return runs_; }
  [[nodiscard]] double seconds() const { return seconds_; }

  // The candidate that has the point's values, if there is one.
  [[nodiscard]] std::optional<int> Find(const Point& point) const;

  // Returns the candidate's number, which is an old one's if it would run alike.
  absl::StatusOr<int> Add(const Point& point);

  [[nodiscard]] int RunsNeeded(std::span<const int> candidates, std::span<const int> cases) const;
  absl::Status Run(std::span<const int> candidates, std::span<const int> cases);

  // Each candidate's mean loss, less what is due to the cases that it happened to get.
  [[nodiscard]] std::vector<double> FairLosses() const;
  // Its loss less the other's, on the cases that they share.
  [[nodiscard]] Interval Compare(int candidate, int other) const;

 private:
  struct Scales {
    CaseScale values;
    CaseScale effort;
  };

  [[nodiscard]] double LossOf(const Results::Runs& runs, int puzzle) const;

  Runner& runner_;
  const Space& space_;
  std::optional<Criterion> criterion_;
  std::vector<Candidate> candidates_;
  std::map<io::TextFields, int> by_values_;
  std::map<int, int> by_solver_;
  std::map<int, Scales> scales_;  // By case.
  bool values_vary_ = false;
  int runs_ = 0;
  double seconds_ = 0;
};

}  // namespace shunt::lab
