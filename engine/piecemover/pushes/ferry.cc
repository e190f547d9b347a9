#include "engine/piecemover/pushes/ferry.h"

#include <algorithm>
#include <array>
#include <vector>

#include "engine/piecemover/grid/layout.h"
#include "engine/piecemover/grid/shortest_paths.h"
#include "engine/piecemover/pushes/push_recorder.h"
#include "engine/piecemover/verifier.h"

namespace shunt::piecemover {
namespace {

// The steps of the stray that has the cheapest way to a cell beside its colour's largest group.
Plan WayHome(const Board& board, const Board& strays, Colour colour, search::Random& random) {
  constexpr int kStep = 10;
  const int digging = random.Between(25, 60);  // What a step through a piece costs.
  const Layout layout(board);
  const Lattice& lattice = layout.lattice();
  const auto cost_of_entering = [&, salt = random.Bits()](int cell) {
    const int noise = static_cast<int>(search::Mix(salt + cell) % 3);
    if (layout[cell] == kEmpty || layout[cell] == colour) return kStep + noise;
    // A thin part of another colour might break if it were moved aside.
    return (layout.SidesOn(cell, layout[cell]) == 2 ? 3 : 1) * digging + noise;
  };
  ShortestPaths paths(lattice.cells());
  for (const Square piece : board.Pieces()) {
    if (board[piece] == colour && strays[piece] == kEmpty)
      paths.Reach(lattice.CellOf(piece), ShortestPaths::kNoParent, 0);
  }
  while (const std::optional<int> cell = paths.TakeNearest()) {
    if (strays[lattice.SquareOf(*cell)] == colour) {
      Plan steps;
      for (int at = *cell; paths.cost(paths.parent(at)) > 0; at = paths.parent(at))
        steps.push_back(lattice.PushBetween(at, paths.parent(at)));
      return steps;
    }
    for (const int offset : lattice.offsets()) {
      const int next = *cell + offset;
      if (layout[next] != Layout::kHidden) paths.Offer(next, *cell, cost_of_entering(next));
    }
  }
  return {};
}

}  // namespace

Board StraysOf(Board board) {
  std::array<Group, kMaxColours + 1> largest{};
  for (const Group& group : GroupsOf(board)) {
    if (group.pieces > largest[group.colour].pieces) largest[group.colour] = group;
  }
  for (const Group& group : largest) {
    if (group.pieces > 0) TakeGroup(board, group.first);
  }
  return board;
}

std::optional<Plan> FerryStrays(const Board& board, size_t limit, search::Random& random,
                                search::Budget& budget) {
  constexpr int kCellsPerStep = 60;
  PushRecorder recorder(board);
  // Digging moves other pieces, and may make new strays. They are found in the next round.
  for (size_t rounds_left = 3 * StraysOf(board).Pieces().size() + 20;
       rounds_left > 0 && recorder.plan().size() < limit; --rounds_left) {
    const Board strays = StraysOf(recorder.board());
    const std::vector<Colour> colours = strays.ColoursPresent();
    if (colours.empty()) return recorder.TakePlan();
    if (budget.Exhausted()) break;
    budget.Spend(
        std::min<int64_t>(1 + board.size * board.size / kCellsPerStep, budget.work_left()));
    for (const Push step : WayHome(recorder.board(), strays, random.Pick(colours), random)) {
      if (!recorder.Carry(step)) return std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace shunt::piecemover
