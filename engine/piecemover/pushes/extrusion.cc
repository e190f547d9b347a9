#include "engine/piecemover/pushes/extrusion.h"

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include "engine/piecemover/grid/layout.h"
#include "engine/piecemover/grid/shortest_paths.h"
#include "engine/piecemover/pushes/ferry.h"

namespace shunt::piecemover {
namespace {

// The empty cells of a short way with few turns, from the colour's largest group to its nearest
// other one. There are none if there is no way. The nodes of the search are a cell and a heading.
std::deque<int> FindBridge(const Layout& layout, const Board& strays, Colour colour,
                           search::Random& random) {
  constexpr int kStep = 8;
  const Lattice& lattice = layout.lattice();
  const int turn = kStep * random.Between(2, 2 + lattice.size() / 2);
  ShortestPaths paths(4 * lattice.cells());
  lattice.ForEachCell(lattice.board(), [&](int cell) {
    if (layout[cell] != colour || strays[lattice.SquareOf(cell)] != kEmpty ||
        layout.SidesOn(cell, kEmpty) == 0)
      return;
    for (int node = 4 * cell; node < 4 * cell + 4; ++node)
      paths.Reach(node, ShortestPaths::kNoParent, random.Below(4 * kStep));
  });
  while (const std::optional<int> node = paths.TakeNearest()) {
    for (int way = 0; way < 4; ++way) {
      const int cell = *node / 4 + lattice.offsets()[way];
      if (layout[cell] == kEmpty) {
        paths.Offer(4 * cell + way, *node, kStep + (way == *node % 4 ? 0 : turn));
      } else if (layout[cell] == colour && strays[lattice.SquareOf(cell)] == colour) {
        std::deque<int> bridge;
        for (int back = *node; layout[back / 4] == kEmpty; back = paths.parent(back))
          bridge.push_back(back / 4);
        return bridge;
      }
    }
  }
  return {};
}

// A few pushes that fill an empty cell with the colour, and vacate one that it can spare. The last
// push begins on that cell. There are none if no cell can be spared.
//
// Always taking the nearest spare cell would wear the group down to a staircase, with a push for
// each stair. So it takes the furthest of those that need at most one push more than the nearest
// does.
Plan PushesToFill(int tip, Colour colour, Layout& layout) {
  struct Corner {
    int cell;
    size_t parent;
    Direction direction;  // Of the push from here to the parent.
    int pushes;
  };
  const Lattice& lattice = layout.lattice();
  std::vector<Corner> corners = {{tip, 0, {}, 0}};
  std::vector<bool> is_reached(lattice.cells());
  is_reached[tip] = true;
  layout.Set(tip, colour);
  size_t spare = 0;
  int most_pushes = lattice.cells();
  for (size_t index = 0; index < corners.size() && corners[index].pushes <= most_pushes; ++index) {
    if (index > 0 && layout.CanSpare(corners[index].cell, 0)) {
      spare = index;
      most_pushes = std::min(most_pushes, corners[index].pushes + 1);
    }
    for (const Direction direction : kDirections) {
      const int offset = lattice.Offset(direction);
      // A run stops at a cell that is reached already, so that no two runs of a path overlap.
      for (int cell = corners[index].cell - offset; layout[cell] == colour && !is_reached[cell];
           cell -= offset) {
        is_reached[cell] = true;
        corners.push_back({cell, index, direction, corners[index].pushes + 1});
      }
    }
  }
  layout.Set(tip, kEmpty);
  Plan pushes;
  for (; spare != 0; spare = corners[spare].parent)
    pushes.insert(pushes.begin(),
                  {lattice.SquareOf(corners[spare].cell), corners[spare].direction});
  return pushes;
}

// Builds the bridge from whichever end is the cheaper at the time. False if neither can go on.
bool Extrude(std::deque<int> bridge, Colour colour, Layout& layout, Plan& plan) {
  while (!bridge.empty()) {
    const Plan at_front = PushesToFill(bridge.front(), colour, layout);
    const Plan at_back = PushesToFill(bridge.back(), colour, layout);
    const bool takes_front =
        at_back.empty() || (!at_front.empty() && at_front.size() <= at_back.size());
    const Plan& pushes = takes_front ? at_front : at_back;
    if (pushes.empty()) return false;
    layout.Set(takes_front ? bridge.front() : bridge.back(), colour);
    layout.Set(layout.lattice().CellOf(pushes.back().from), kEmpty);
    plan.insert(plan.end(), pushes.begin(), pushes.end());
    takes_front ? bridge.pop_front() : bridge.pop_back();
  }
  return true;
}

}  // namespace

std::optional<Plan> ExtrudeBridges(const Board& board, Colour first, size_t limit,
                                   search::Random& random, search::Budget& budget) {
  constexpr int kCellsPerStep = 30;
  Layout layout(board);
  Plan plan;
  while (plan.size() < limit) {
    const Board strays = StraysOf(layout.ToBoard());
    const std::vector<Colour> colours = strays.ColoursPresent();
    if (colours.empty()) return plan;
    if (budget.Exhausted()) break;
    budget.Spend(
        std::min<int64_t>(1 + board.size * board.size / kCellsPerStep, budget.work_left()));
    const Colour colour =
        plan.empty() && std::ranges::count(colours, first) > 0 ? first : random.Pick(colours);
    std::deque<int> bridge = FindBridge(layout, strays, colour, random);
    if (bridge.empty() || !Extrude(std::move(bridge), colour, layout, plan)) break;
  }
  return std::nullopt;
}

}  // namespace shunt::piecemover
