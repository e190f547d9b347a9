// What one sweep has tried, and at what cost. It counts a run that the folder already held like a
// new one, and ignores the runs that it did not ask for, so a resumed sweep repeats an unbroken
// one.

#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/lab/results/statistics.h"
#include "tools/lab/running/experiment.h"
#include "tools/lab/tuning/space.h"

namespace shunt::lab {

class Trials {
 public:
  struct Loss {
    std::vector<double> badness;  // For each repeat. Infinite for a failure.
    double log_effort;
  };
  struct Candidate {
    Point point;
    std::string spec;  // With every swept parameter.
    int solver;
    std::map<int, Loss> losses;  // By case.
  };

  Trials(Experiment& experiment, const Space& space) : experiment_(experiment), space_(space) {}

  [[nodiscard]] const std::vector<Candidate>& candidates() const { return candidates_; }
  // All the repeats on one case count as one.
  [[nodiscard]] int runs() const { return runs_; }
  [[nodiscard]] double seconds() const { return seconds_; }

  [[nodiscard]] bool Has(const Point& point) const {
    return by_values_.contains(space_.ValuesAt(point));
  }
  // Returns the candidate's number, which is an old one's if it would run alike.
  absl::StatusOr<int> Add(const Point& point);

  [[nodiscard]] int RunsNeeded(std::span<const int> candidates, std::span<const int> cases) const;
  absl::Status Run(std::span<const int> candidates, std::span<const int> cases);

  // Each candidate's mean loss, less what is due to the cases that it happened to get.
  [[nodiscard]] std::vector<double> FairLosses() const;
  // Its loss less the other's, on the cases that they share.
  [[nodiscard]] Interval Compare(int candidate, int other) const;

 private:
  // All that has been seen on one case.
  struct Field {
    std::vector<double> badness;  // Sorted.
    double log_effort;            // Of the first run.
  };

  [[nodiscard]] Loss LossOf(const Results::Runs& runs) const;
  [[nodiscard]] double Shortfall(const Loss& loss, int puzzle) const;

  Experiment& experiment_;
  const Space& space_;
  std::vector<Candidate> candidates_;
  std::map<io::TextFields, int> by_values_;
  std::map<int, int> by_solver_;
  std::map<int, Field> fields_;  // By case.
  bool values_vary_ = false;
  int runs_ = 0;
  double seconds_ = 0;
};

}  // namespace shunt::lab
