#include "engine/straightline/exact_search.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "engine/search/ida_star.h"
#include "engine/straightline/backward_state.h"
#include "engine/straightline/script.h"

namespace shunt::straightline {
namespace {

// A few milliseconds, which is longer than threads take to start.
constexpr int64_t kNodesBeforeSplit = 10'000;

// Turns a backward path into swaps, choosing each wait. Fails if the gap traces back to the
// goal's colour, which means that the line is full before the last swap.
std::optional<Plan> PlayForward(const Puzzle& puzzle, std::span<const BackwardMove> path) {
  const Goal goal = path.front().goal.value_or(Goal{});
  const int deadline = static_cast<int>(path.size()) - 1;
  Script script(puzzle.board.size, puzzle.turns);
  script.Reach(deadline);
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
  Board board = puzzle.board;
  if (board[grid.SquareAt(tracked.front())] == goal.colour) return std::nullopt;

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

// Returns false if it stopped at a path that is no real win.
bool Deepen(const Puzzle& puzzle, bool strict, const ExactOptions& options, search::Budget& budget,
            Outcome& known) {
  search::IdaOptions ida{.min_cost = known.lower_bound,
                         .max_cost = kMaxDeadline,
                         .threads = options.threads,
                         .nodes_before_split = kNodesBeforeSplit,
                         .table_bytes = options.table_bytes};
  if (known.plan) ida.max_cost = std::min<int>(kMaxDeadline, std::ssize(*known.plan) - 1);
  const BackwardState::Rules rules{strict, options.patience, options.skip_reorderings};
  const auto result = search::IdaStar(BackwardState(puzzle, rules, budget), ida, budget);
  known.lower_bound = result.lower_bound;
  known.unsolvable = result.end == search::IdaEnd::kNoAnswer;
  if (result.end != search::IdaEnd::kOptimal) return true;
  std::optional<Plan> plan = PlayForward(puzzle, result.moves);
  if (!plan) return false;
  known.plan = std::move(plan);
  return true;
}

}  // namespace

Outcome SearchExactly(const Puzzle& puzzle, Outcome known, const ExactOptions& options,
                      search::Budget& budget) {
  if (!known.settled() && !Deepen(puzzle, /*strict=*/false, options, budget, known)) {
    Deepen(puzzle, /*strict=*/true, options, budget, known);
  }
  return known;
}

}  // namespace shunt::straightline
