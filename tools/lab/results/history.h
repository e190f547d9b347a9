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

  // The selection's solvers are the versions, oldest first. Those with no run on its cases are left
  // out.
  History(const Results& results, const Selection& selection);

  [[nodiscard]] const Scoreboard& board() const { return board_; }
  [[nodiscard]] const std::vector<int>& versions() const { return versions_; }
  [[nodiscard]] int best() const { return board_.standings().front().solver; }
  [[nodiscard]] const std::string& LabelOf(int version) const;

  [[nodiscard]] std::optional<Step> AgainstPrevious(int version) const;
  // Against the best of those before it.
  [[nodiscard]] std::optional<Step> AgainstBest(int version) const;
  // The cases whose scores fell most and rose most from the previous version, the falls first.
  [[nodiscard]] std::vector<Move> LargestMoves(int version, size_t each_way) const;

 private:
  [[nodiscard]] ptrdiff_t PlaceOf(int version) const;

  Scoreboard board_;
  std::vector<int> versions_;
  std::vector<std::string> labels_;
};

// One for each name among the selection's versions, and for each scorer that has judged that name.
std::vector<History> HistoriesOf(const Results& results, const Selection& selection);

}  // namespace shunt::lab
