// How the versions of one command stand against each other.

#pragma once

#include <optional>
#include <vector>

#include "tools/lab/results/scoreboard.h"

namespace shunt::lab {

class History {
 public:
  // One version against an earlier one.
  struct Step {
    int earlier;
    Comparison comparison;
  };
  struct Move {
    int puzzle;
    double change;  // In the score.
  };

  // The selection's solvers are the versions, oldest first. Its figures are of the selected runs,
  // and the versions that have none are not listed. But all runs decide which version is the best,
  // so that every command names the same one.
  History(const Results& results, const Selection& selection);

  [[nodiscard]] const Scoreboard& board() const { return board_; }
  [[nodiscard]] const std::vector<int>& versions() const { return versions_; }
  [[nodiscard]] std::optional<int> best() const { return overall_.BestOf(all_versions_); }
  [[nodiscard]] const std::string& LabelOf(int version) const;

  [[nodiscard]] std::optional<Step> AgainstPrevious(int version) const;
  // Compares the version with the best of those before it.
  [[nodiscard]] std::optional<Step> AgainstBest(int version) const;
  // The cases whose scores fell most and rose most from the previous version, the falls first.
  [[nodiscard]] std::vector<Move> LargestMoves(int version, size_t each_way) const;

 private:
  [[nodiscard]] std::span<const int> Before(int version) const;

  Scoreboard board_;
  HeadToHead selected_;
  HeadToHead overall_;
  std::vector<int> all_versions_;
  std::vector<int> versions_;
  std::vector<std::string> labels_;  // By place in `all_versions_`.
};

// Makes one for each series among the selection's solvers, and for each judge of that series.
std::vector<History> HistoriesOf(const Results& results, const Selection& selection);

}  // namespace shunt::lab
