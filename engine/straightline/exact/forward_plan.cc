#include "engine/straightline/exact/forward_plan.h"

#include <algorithm>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "engine/straightline/verifier.h"

namespace shunt::straightline {

Plan SwapsOf(const Script& script, std::span<const BackwardMove> path) {
  const Goal goal = path.front().goal.value_or(Goal{});
  const int deadline = static_cast<int>(path.size()) - 1;
  const Grid& grid = script.grid();

  // The gap, then the wanted cells.
  absl::InlinedVector<Cell, kMaxSize + 1> tracked = {path[1].swap.b};
  grid.ForEachOnLine(goal.line, [&](Cell cell) { tracked.push_back(cell); });
  for (int slot = deadline - 1; slot >= 0; --slot) {
    for (Cell& cell : tracked) {
      cell = path[deadline - slot].swap.Carry(cell);
      if (slot > 0) cell = script.BeforeReplies(slot - 1, cell);
    }
  }
  Board board = script.puzzle().board;

  const auto is_equal = [&](CellSwap swap) {
    return board[grid.SquareAt(swap.a)] == board[grid.SquareAt(swap.b)];
  };
  const auto is_clear = [&](CellSwap swap) {
    return std::ranges::all_of(tracked, [swap](Cell cell) { return swap.Carry(cell) == cell; });
  };
  const auto play = [&](CellSwap swap) {
    std::swap(board[grid.SquareAt(swap.a)], board[grid.SquareAt(swap.b)]);
    for (Cell& cell : tracked) cell = swap.Carry(cell);
  };
  Plan plan;
  plan.reserve(deadline);
  for (int slot = 0; slot < deadline; ++slot) {
    std::optional<CellSwap> swap = path[deadline - slot].swap;
    if (swap->a == swap->b) {
      // An equal pair changes nothing, so it is not played. Even a 4 x 4 board has more disjoint
      // pairs than tracked cells, so a clear one exists.
      if (const auto equal = grid.FindSwap(script.step(slot), is_equal)) {
        plan.push_back(grid.SwapAt(*equal));
        swap.reset();
      } else {
        swap = grid.FindSwap(script.step(slot), is_clear);
      }
    }
    if (swap) {
      plan.push_back(grid.SwapAt(*swap));
      play(*swap);
    }
    std::ranges::for_each(script.replies(slot), play);
  }
  return plan;
}

std::optional<Plan> PlayForward(const Script& script, std::span<const BackwardMove> path) {
  return CutAtFirstWin(script.puzzle(), SwapsOf(script, path));
}

}  // namespace shunt::straightline
