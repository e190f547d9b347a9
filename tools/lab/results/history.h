// How the versions of one command stand against each other.

#pragma once

#include <algorithm>

#include "tools/lab/results/scoreboard.h"

namespace shunt::lab {

class History {
 public:
  // One version against an earlier one.
  struct Step {
    int earlier;
    Comparison comparison;
  };

  // The selection's solvers are the versions, oldest first. The figures are of the selected runs,
  // but all runs decide which version is the best.
  History(const Results& results, const Selection& selection);

  [[nodiscard]] const Scoreboard& board() const { return board_; }
  // Lists the versions that have any selected run.
  [[nodiscard]] const std::vector<int>& versions() const { return versions_; }
  [[nodiscard]] std::optional<int> best() const { return BestVersionOf(board_.results(), all()); }
  [[nodiscard]] const std::string& LabelOf(int version) const {
    return labels_[Before(version).size()];
  }

  [[nodiscard]] std::optional<Step> AgainstPrevious(int version) const;
  // Compares the version with the best of those before it.
  [[nodiscard]] std::optional<Step> AgainstBest(int version) const;

 private:
  [[nodiscard]] const std::vector<int>& all() const { return board_.selection().solvers; }
  [[nodiscard]] std::span<const int> Before(int version) const {
    return {all().begin(), std::ranges::find(all(), version)};
  }

  Scoreboard board_;
  std::vector<int> versions_;
  std::vector<std::string> labels_;  // By place among all the versions.
};

// Makes one for each series among the selection's solvers, and for each judge of that series.
std::vector<History> HistoriesOf(const Results& results, const Selection& selection);

}  // namespace shunt::lab
