// The rules, played out on a plain board. Nothing here is shared with the searches' bitboards.

#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

// A game in progress. The puzzle must outlive it.
class Match {
 public:
  explicit Match(const Puzzle& puzzle) : puzzle_(puzzle), board_(puzzle.board) {}

  // Makes the player's swap and, if that ends a turn without winning, the opponent's replies.
  // An illegal swap changes nothing.
  absl::Status Play(Swap swap);

  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] size_t turn() const { return turn_; }
  [[nodiscard]] int swaps_in_turn() const { return swaps_in_turn_; }
  [[nodiscard]] bool won() const { return !winning_lines_.empty(); }
  [[nodiscard]] const std::vector<Line>& winning_lines() const { return winning_lines_; }

 private:
  [[nodiscard]] absl::Status CheckLegal(Swap swap) const;
  void NoteFullLinesThrough(Square square);

  const Puzzle& puzzle_;
  Board board_;
  size_t turn_ = 0;
  int swaps_in_turn_ = 0;
  std::vector<Line> winning_lines_;
};

// A line that the plan's last swap fills, if every swap is legal and no earlier one wins.
absl::StatusOr<Line> Verify(const Puzzle& puzzle, const Plan& plan);

// The swaps up to the first that wins, which may be with another colour than the one planned.
// Nothing if none does.
std::optional<Plan> CutAtFirstWin(const Puzzle& puzzle, Plan plan);

}  // namespace shunt::straightline
