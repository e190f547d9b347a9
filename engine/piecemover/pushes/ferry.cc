#include "engine/piecemover/pushes/ferry.h"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <queue>
#include <utility>
#include <vector>

#include "engine/piecemover/pushes/porter.h"
#include "engine/piecemover/verifier.h"

namespace shunt::piecemover {
namespace {

// The cheapest way for a stray to a cell beside its colour's largest group, by Dijkstra's
// algorithm. It searches from that group, so it finds the stray that is nearest to it.
class WayHome {
 public:
  WayHome(const Board& board, const Board& strays, Colour colour, search::Random& random)
      : board_(board),
        strays_(strays),
        colour_(colour),
        digging_(random.Between(25, 60)),
        salt_(random.Bits()),
        costs_(board.colours.size(), std::numeric_limits<int>::max()),
        onwards_(board.colours.size()) {}

  // The stray's steps, one after another.
  Plan Find() {
    for (const Square piece : board_.Pieces()) {
      if (board_[piece] == colour_ && strays_[piece] == kEmpty) Reach(piece, 0, {});
    }
    while (!queue_.empty()) {
      const auto [cost, index] = queue_.top();
      queue_.pop();
      const Square square = Square::At(index / board_.size, index % board_.size);
      if (cost > costs_[index]) continue;
      if (strays_[square] == colour_) return StepsFrom(square);
      for (const Direction direction : kDirections) {
        const Square next = square.Towards(direction);
        if (board_.Contains(next)) Reach(next, cost + CostOfEntering(next), Opposite(direction));
      }
    }
    return {};
  }

 private:
  static constexpr int kStep = 10;

  [[nodiscard]] int IndexOf(Square square) const {
    return square.row * board_.size + square.column;
  }

  // A thin part of another colour might break if it were moved aside.
  [[nodiscard]] int CostOfEntering(Square square) const {
    const int noise = static_cast<int>(search::Mix(salt_ + IndexOf(square)) % 3);
    if (board_[square] == kEmpty || board_[square] == colour_) return kStep + noise;
    const auto alike = std::ranges::count_if(kDirections, [&](Direction direction) {
      const Square side = square.Towards(direction);
      return board_.Contains(side) && board_[side] == board_[square];
    });
    return (alike == 2 ? 3 : 1) * digging_ + noise;
  }

  void Reach(Square square, int cost, Direction onward) {
    if (cost >= costs_[IndexOf(square)]) return;
    costs_[IndexOf(square)] = cost;
    onwards_[IndexOf(square)] = onward;
    queue_.emplace(cost, IndexOf(square));
  }

  [[nodiscard]] Plan StepsFrom(Square square) const {
    Plan steps;
    for (; costs_[IndexOf(square)] > 0; square = square.Towards(steps.back().direction))
      steps.push_back({square, onwards_[IndexOf(square)]});
    steps.pop_back();
    return steps;
  }

  const Board& board_;
  const Board& strays_;
  Colour colour_;
  int digging_;  // What a step through a piece costs.
  uint64_t salt_;
  std::vector<int> costs_;
  std::vector<Direction> onwards_;
  std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> queue_;
};

}  // namespace

Board StraysOf(Board board) {
  std::array<Group, kMaxColours + 1> largest{};
  for (const Group& group : GroupsOf(board)) {
    if (group.pieces > largest[group.colour].pieces) largest[group.colour] = group;
  }
  for (const Group& group : largest) {
    for (std::vector<Square> stack(group.pieces > 0 ? 1 : 0, group.first); !stack.empty();) {
      const Square square = stack.back();
      stack.pop_back();
      if (!board.Contains(square) || board[square] != group.colour) continue;
      board[square] = kEmpty;
      for (const Direction direction : kDirections) stack.push_back(square.Towards(direction));
    }
  }
  return board;
}

std::optional<Plan> FerryStrays(const Board& board, size_t limit, search::Random& random,
                                search::Budget& budget) {
  constexpr int kCellsPerStep = 60;
  Porter porter(board);
  // Digging moves other pieces, and may make new strays. They are found in the next round.
  for (size_t rounds_left = 3 * StraysOf(board).Pieces().size() + 20;
       rounds_left > 0 && porter.plan().size() < limit; --rounds_left) {
    const Board strays = StraysOf(porter.board());
    const std::vector<Colour> colours = strays.ColoursPresent();
    if (colours.empty()) return porter.TakePlan();
    if (budget.Exhausted()) break;
    budget.Spend(
        std::min<int64_t>(1 + board.size * board.size / kCellsPerStep, budget.work_left()));
    for (const Push step : WayHome(porter.board(), strays, random.Pick(colours), random).Find()) {
      if (!porter.Carry(step)) return std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace shunt::piecemover
