// The fills that the cells still need (see flow_solver.h) add up to the moves that are left. So a
// push is on a shortest plan if it lowers that sum, and there is always one that does.

#include "engine/piecemover/network/lone_plan.h"

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

#include "engine/piecemover/lattice.h"

namespace shunt::piecemover {
namespace {

class Yard {
 public:
  Yard(const Board& board, Traffic traffic)
      : lattice_(board.size), left_(std::move(traffic)), occupied_(lattice_.cells()) {
    for (const Square square : board.Pieces()) occupied_[lattice_.CellOf(square)] = true;
  }

  [[nodiscard]] bool IsDue(Push push) const {
    return left_[lattice_.CellOf(push.from)].departures[IndexOf(push.direction)] > 0;
  }

  // Makes the push if it wastes no move.
  bool TryPush(Push push) {
    const int way = IndexOf(push.direction);
    const int offset = lattice_.Offset(push.direction);
    const int rear = lattice_.CellOf(push.from);
    int hole = rear;
    for (; occupied_[hole]; hole += offset) {
      if (left_[hole].departures[way] == 0) return false;
    }
    if (hole == rear) return false;
    const auto shift = [&](int16_t count) {
      for (int cell = rear; cell != hole; cell += offset) left_[cell].departures[way] -= count;
      occupied_[hole] = count > 0;
      occupied_[rear] = count < 0;
    };
    const int before = FillsLeft(rear) + FillsLeft(hole);
    shift(1);
    if (FillsLeft(rear) + FillsLeft(hole) < before) return true;
    shift(-1);
    return false;
  }

 private:
  [[nodiscard]] int FillsLeft(int cell) const {
    int fills = 0;
    int all_arrivals = 0;
    for (int way = 0; way < 4; ++way) {
      const int arrivals = left_[cell - lattice_.offsets()[way]].departures[way];
      fills += std::max(arrivals - left_[cell].departures[way], 0);
      all_arrivals += arrivals;
    }
    return std::max(fills, all_arrivals > 0 && !occupied_[cell] ? 1 : 0);
  }

  Lattice lattice_;
  Traffic left_;
  std::vector<bool> occupied_;
};

}  // namespace

Plan LonePlan(const Board& board, Traffic traffic) {
  Yard yard(board, std::move(traffic));
  std::vector<Push> due;
  for (int cell = 0; cell < board.size * board.size; ++cell) {
    for (const Direction direction : kDirections) {
      const Push push{Square::At(cell / board.size, cell % board.size), direction};
      if (yard.IsDue(push)) due.push_back(push);
    }
  }
  Plan plan;
  while (!due.empty()) {
    [[maybe_unused]] const size_t before = plan.size();
    for (const Push push : due) {
      if (yard.TryPush(push)) plan.push_back(push);
    }
    assert(plan.size() > before);
    std::erase_if(due, [&](Push push) { return !yard.IsDue(push); });
    std::ranges::reverse(due);  // So that trains get on in both directions.
  }
  return plan;
}

}  // namespace shunt::piecemover
