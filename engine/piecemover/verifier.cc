#include "engine/piecemover/verifier.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"

namespace shunt::piecemover {

absl::Status Play(Push push, Board& board) {
  if (!board.Contains(push.from)) return absl::InvalidArgumentError("the cell is off the board");
  if (board[push.from] == kEmpty) return absl::InvalidArgumentError("the cell is empty");
  Square hole = push.from;
  while (board.Contains(hole) && board[hole] != kEmpty) hole = hole.Towards(push.direction);
  while (board.Contains(hole) && hole != push.from) {
    const Square behind = hole.Towards(Opposite(push.direction));
    std::swap(board[hole], board[behind]);
    hole = behind;
  }
  return absl::OkStatus();
}

std::array<int, kMaxColours + 1> CountGroups(const Board& board) {
  std::array<int, kMaxColours + 1> groups{};
  Board unvisited = board;
  std::vector<Square> stack;
  for (const Square piece : board.Pieces()) {
    const Colour colour = unvisited[piece];
    if (colour == kEmpty) continue;
    ++groups[colour];
    for (stack = {piece}; !stack.empty();) {
      const Square square = stack.back();
      stack.pop_back();
      if (!board.Contains(square) || unvisited[square] != colour) continue;
      unvisited[square] = kEmpty;
      for (const Direction direction : kDirections) stack.push_back(square.Towards(direction));
    }
  }
  return groups;
}

absl::Status CheckConnected(const Board& board) {
  const auto groups = CountGroups(board);
  for (int colour = 1; colour <= kMaxColours; ++colour) {
    if (groups[colour] <= 1) continue;
    return absl::InvalidArgumentError(
        absl::StrCat("colour ", colour, " ends in ", groups[colour], " groups, not one"));
  }
  return absl::OkStatus();
}

absl::Status Verify(Board board, const Plan& plan) {
  for (size_t move = 0; move < plan.size(); ++move) {
    if (const absl::Status played = Play(plan[move], board); !played.ok()) {
      return absl::InvalidArgumentError(absl::StrCat("move ", move + 1, ": ", played.message()));
    }
  }
  return CheckConnected(board);
}

}  // namespace shunt::piecemover
