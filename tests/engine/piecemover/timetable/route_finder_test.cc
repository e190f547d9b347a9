#include "engine/piecemover/timetable/route_finder.h"

#include <map>
#include <queue>
#include <tuple>

#include "gtest/gtest.h"
#include "tests/engine/piecemover/timetable/random_timetables.h"

namespace shunt::piecemover {
namespace {

using search::Random;

// The cost that route_finder.h describes. `heading` is how the piece came to the cell.
int StepCost(const SlowTimetable& slow, const Step& step, int to, int heading) {
  const auto around = [&](int cell) {
    std::optional<Direction> last;
    for (const SlowTimetable::Event& event : slow.Events(cell)) {
      if (event.slot > step.slot) return std::pair(last, std::optional(event.direction));
      last = event.direction;
    }
    return std::pair(last, std::optional<Direction>());
  };
  const bool shoved = slow.Occupant({step.from, step.slot}) != kEmpty
                          ? heading == IndexOf(step.direction)
                          : around(step.from).second == step.direction;
  int cost = shoved ? 0 : 1;
  if (slow.Occupant({to, step.slot}) == kEmpty) {
    const auto [last, next] = around(to);
    cost += static_cast<int>(last && last == next) - static_cast<int>(last == step.direction);
  }
  return std::max(cost, 0);
}

// Dijkstra's algorithm over every cell, slot and heading. The result is by final cell.
std::map<int, int> SlowCosts(const RandomTimetable& made, Colour colour, int start) {
  using State = std::tuple<int, int, int>;
  const Lattice& lattice = made.fast.lattice();
  std::priority_queue<std::pair<int, State>, std::vector<std::pair<int, State>>, std::greater<>>
      queue;
  std::map<State, int> settled;
  std::map<int, int> ends;
  for (queue.push({0, {start, 0, -1}}); !queue.empty();) {
    const auto [cost, state] = queue.top();
    queue.pop();
    if (!settled.emplace(state, cost).second) continue;
    const auto [cell, slot, heading] = state;
    if (slot == kLastSlot) {
      ends.emplace(cell, cost);
      continue;
    }
    if (made.slow.CanRest({cell, slot}, colour) && made.slow.CanRest({cell, slot + 1}, colour)) {
      queue.push({cost, {cell, slot + 1, -1}});
    }
    if (slot == 0 || !made.slow.CanMove({cell, slot}, colour)) continue;
    for (const Direction direction : kDirections) {
      const int to = cell + lattice.Offset(direction);
      if (!lattice.board().Contains(lattice.SquareOf(to)) || !made.slow.CanMove({to, slot}, colour))
        continue;
      const Step step{static_cast<int16_t>(cell), static_cast<int16_t>(slot), direction};
      const int keeps_heading = made.slow.Occupant({to, slot}) != kEmpty ? IndexOf(direction) : -1;
      queue.push({cost + StepCost(made.slow, step, to, heading), {to, slot, keeps_heading}});
    }
  }
  return ends;
}

TEST(RouteFinder, ReachesWhatDijkstraReachesByLegalRoutesAtTheSameCost) {
  Random random(1);
  RouteFinder finder;
  int ends = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const RandomTimetable made(random.Between(3, 6), 1 + trial % 4, 25, random);
    const Lattice& lattice = made.fast.lattice();
    const int start = lattice.CellOf(Square::At(random.Below(3), random.Below(3)));
    if (Has(made.fast[start].occupied, 0)) continue;
    std::map<int, int> expected = SlowCosts(made, 1, start);
    finder.Begin(made.fast, 1, {start, 0}, lattice.board(), random);
    while (finder.Advance()) {
      lattice.ForEachCell(lattice.board(), [&](int cell) {
        const RouteFinder::Reach* reach = finder.Find({cell, kLastSlot});
        if (reach == nullptr) return;
        ASSERT_TRUE(expected.contains(cell)) << trial;
        ASSERT_EQ(finder.cost(), expected.extract(cell).mapped()) << trial;
        ++ends;
        Route route;
        ASSERT_TRUE(finder.RouteTo(*reach, kLastSlot, random, route));
        ASSERT_TRUE(made.slow.Admits(route)) << trial;
        ASSERT_EQ(route.CellAfter(0), start);
      });
    }
    ASSERT_TRUE(expected.empty()) << trial;
  }
  EXPECT_GT(ends, 200);
}

TEST(RouteFinder, StaysInItsWindow) {
  Random random(1);
  const Timetable timetable(9, 1);
  const Window window{{2, 4}, {3, 7}};
  RouteFinder finder;
  finder.Begin(timetable, 1, {timetable.lattice().CellOf({3, 4}), 0}, window, random);
  int reached = 0;
  while (finder.Advance()) {
    timetable.lattice().ForEachCell(timetable.lattice().board(), [&](int cell) {
      if (finder.Find({cell, kLastSlot}) == nullptr) return;
      ++reached;
      EXPECT_TRUE(window.Contains(timetable[cell].square));
      EXPECT_EQ(finder.cost(), Distance(timetable[cell].square, {3, 4}));
    });
  }
  EXPECT_EQ(reached, 15);
}

TEST(RouteFinder, GoesRoundTheFencesOfItsColourWhileTheyStand) {
  Random random(1);
  Timetable timetable(5, 2);
  const Lattice& lattice = timetable.lattice();
  lattice.ForEachCell({{0, 3}, {2, 2}}, [&](int cell) { timetable.Fence(cell, 1); });
  RouteFinder finder;
  const auto cost_across = [&](Colour colour, bool heeds_fences) {
    finder.Begin(timetable, colour, {lattice.CellOf({0, 0}), 0}, lattice.board(), random);
    if (!heeds_fences) finder.IgnoreFences();
    while (finder.Advance() && finder.Find({lattice.CellOf({0, 4}), kLastSlot}) == nullptr) {
    }
    return finder.cost();
  };
  EXPECT_EQ(cost_across(1, true), 12);
  EXPECT_EQ(cost_across(1, false), 4);
  EXPECT_EQ(cost_across(2, true), 4);
  timetable.RemoveFences();
  EXPECT_EQ(cost_across(1, true), 4);
}

}  // namespace
}  // namespace shunt::piecemover
