#include "engine/piecemover/gather/gather.h"

#include <utility>

#include "engine/piecemover/gather/conveyors.h"
#include "engine/piecemover/gather/snake.h"

namespace shunt::piecemover {
namespace {

// A quarter turn clockwise.
Square Turned(Square square, int size) { return Square::At(square.column, size - 1 - square.row); }

Board Turned(const Board& board) {
  Board turned = Board::Empty(board.size);
  for (const Square square : board.Pieces()) turned[Turned(square, board.size)] = board[square];
  return turned;
}

Push Turned(Push push, int size) {
  constexpr std::array kNext = {Direction::kEast, Direction::kWest, Direction::kNorth,
                                Direction::kSouth};
  return {Turned(push.from, size), kNext[static_cast<size_t>(push.direction)]};
}

}  // namespace

std::optional<Plan> Gather(const Board& board, const search::Budget& budget) {
  constexpr int kFewPieces = 40;
  Outcome best;
  Board turned = board;
  for (int turns = 0; turns < 4 && (!best.plan || budget.seconds_left() > 0);
       ++turns, turned = Turned(turned)) {
    std::optional<Plan> plan = SortOnConveyors(turned);
    for (int left = (4 - turns) % 4; plan && left > 0; --left) {
      for (Push& push : *plan) push = Turned(push, board.size);
    }
    best.Offer(std::move(plan));
  }
  if (!best.plan || std::ssize(board.Pieces()) <= kFewPieces)
    best.Offer(SortAlongSnake(board, budget));
  return std::move(best.plan);
}

}  // namespace shunt::piecemover
