#include "engine/piecemover/verifier.h"

#include <algorithm>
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

Board Played(std::span<const Push> plan, Board board) {
  for (const Push push : plan) Play(push, board).IgnoreError();
  return board;
}

std::vector<Square> TakeGroup(Board& board, Square piece) {
  const Colour colour = std::exchange(board[piece], kEmpty);
  std::vector<Square> group = {piece};
  for (size_t next = 0; next < group.size(); ++next) {
    for (const Direction direction : kDirections) {
      const Square beside = group[next].Towards(direction);
      if (!board.Contains(beside) || board[beside] != colour) continue;
      board[beside] = kEmpty;
      group.push_back(beside);
    }
  }
  return group;
}

std::vector<Group> GroupsOf(const Board& board) {
  std::vector<Group> groups;
  Board unvisited = board;
  for (const Square piece : board.Pieces()) {
    if (unvisited[piece] == kEmpty) continue;
    groups.push_back({board[piece], piece, static_cast<int>(TakeGroup(unvisited, piece).size())});
  }
  return groups;
}

std::array<int, kMaxColours + 1> CountGroups(const Board& board) {
  std::array<int, kMaxColours + 1> counts{};
  for (const Group& group : GroupsOf(board)) ++counts[group.colour];
  return counts;
}

absl::Status CheckConnected(const Board& board) {
  std::array<std::vector<Group>, kMaxColours + 1> by_colour;
  for (const Group& group : GroupsOf(board)) by_colour[group.colour].push_back(group);
  for (const std::vector<Group>& groups : by_colour) {
    if (groups.size() <= 1) continue;
    const Group& stray =
        *std::min_element(groups.rbegin(), groups.rend(),
                          [](const Group& a, const Group& b) { return a.pieces < b.pieces; });
    return absl::InvalidArgumentError(
        absl::StrCat("colour ", stray.colour, " ends in ", groups.size(),
                     " groups, not one; the smallest is at row ", stray.first.row, ", column ",
                     stray.first.column));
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
