// A board that writes down the pushes made on it, and can carry a piece through a crowd.

#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "engine/piecemover/puzzle.h"

namespace shunt::piecemover {

class PushRecorder {
 public:
  explicit PushRecorder(const Board& board) : board_(board), locked_(Board::Empty(board.size)) {}

  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] const Plan& plan() const { return plan_; }
  Plan TakePlan() { return std::move(plan_); }

  // False, and not made, if the pieces in front reach the edge.
  bool Make(Push push);

  // Vacate and Carry leave a locked square as it is.
  void Lock(Square square) { locked_[square] = 1; }
  [[nodiscard]] bool IsOpen(Square square) const {
    return board_.Contains(square) && locked_[square] == 0;
  }

  // Brings the nearest hole to the square, as in the 15-puzzle. False if none can get there.
  bool Vacate(Square square);

  // Moves the piece one step without shoving: what is in its way is first moved aside.
  bool Carry(Push push);

 private:
  struct Visit {
    Square square;
    size_t parent;
    Direction direction;
  };

  Board board_;
  Board locked_;
  std::vector<Visit> queue_;
  Plan plan_;
};

}  // namespace shunt::piecemover
