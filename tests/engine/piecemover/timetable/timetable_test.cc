#include "engine/piecemover/timetable/timetable.h"

#include "engine/piecemover/timetable/dispatcher.h"
#include "engine/piecemover/timetable/respace.h"
#include "engine/piecemover/timetable/tracer.h"
#include "engine/piecemover/verifier.h"
#include "gtest/gtest.h"
#include "tests/engine/piecemover/timetable/random_timetables.h"

namespace shunt::piecemover {
namespace {

using search::Random;

// Played by the rules, the pushes must lead from the first board to the last.
int CountPlayedPushes(const Timetable& timetable) {
  const Plan pushes = Dispatcher::Pushes(timetable);
  Board board = BoardAt(timetable, 0);
  for (const Push push : pushes) EXPECT_EQ(Play(push, board), absl::OkStatus());
  EXPECT_EQ(board, BoardAt(timetable, kLastSlot));
  return static_cast<int>(pushes.size());
}

// Each letter is a step in that slot.
Route Walk(const Lattice& lattice, Colour colour, Square square, int slot, std::string_view way) {
  Route route{colour, {lattice.CellOf(square), 0}};
  for (const char letter : way) {
    const Direction direction = kDirections[std::string_view("NSWE").find(letter)];
    route.steps.push_back(
        {static_cast<int16_t>(lattice.CellOf(square)), static_cast<int16_t>(slot), direction});
    square = square.Towards(direction);
  }
  route.end = {lattice.CellOf(square), kLastSlot};
  return route;
}

TEST(Timetable, APieceRidesInTheMiddleOfAMixedTrainForNothing) {
  Timetable timetable(12, 3);
  const Lattice& lattice = timetable.lattice();
  EXPECT_EQ(timetable.Add(Walk(lattice, 1, {5, 0}, 30, "EEEEEE")), 6);
  EXPECT_EQ(timetable.Add(Walk(lattice, 2, {5, 3}, 10, "EEEEE")), 1);
  EXPECT_EQ(timetable.Add(Walk(lattice, 3, {4, 2}, 20, "SEEEEE")), 0);
  EXPECT_EQ(CountPlayedPushes(timetable), 7);
}

TEST(Timetable, CountsAsItsSlowTwinDoesAndItsPushesCanBePlayed) {
  Random random(1);
  int deadlocked = 0;
  for (int trial = 0; trial < 200; ++trial) {
    RandomTimetable made(random.Between(2, 10), 1 + trial % 9 * (trial % 2), 150, random);
    ASSERT_EQ(made.fast.cost(), made.slow.Cost()) << trial;
    // Pushes() takes no short cut over feeders, so it checks the search that does.
    const bool deadlocks = CountPlayedPushes(made.fast) > made.fast.cost();
    Dispatcher(made.fast).BreakDeadlocks();
    ASSERT_EQ(made.fast.cost() > made.slow.Cost(), deadlocks) << trial;
    ASSERT_EQ(CountPlayedPushes(made.fast), made.fast.cost()) << trial;
    deadlocked += deadlocks ? 1 : 0;
  }
  EXPECT_GT(deadlocked, 10);
}

TEST(Dispatcher, FindsAlongARouteWhatASearchOfTheWholeBoardFinds) {
  Random random(2);
  int deadlocked = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const RandomTimetable made(7, 1 + trial % 3, 200, random);
    Timetable timetable(7, 3);
    for (const bool adding : {true, false}) {
      for (const Route& route : made.slow.routes()) {
        Dispatcher dispatcher(timetable);
        adding ? timetable.Add(route) : timetable.Remove(route);
        dispatcher.Review({&route, 1});
        const bool found = dispatcher.FindsDeadlockAlong({&route, 1});
        ASSERT_EQ(found, std::ssize(Dispatcher::Pushes(timetable)) > timetable.cost()) << trial;
        deadlocked += found ? 1 : 0;
        dispatcher.BreakDeadlocks();
      }
    }
  }
  EXPECT_GT(deadlocked, 10);
}

TEST(Tracer, PartsOfRoutesComeOutAndGoBackAndWholeRoutesLeaveAPlayablePlan) {
  Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    Timetable timetable = RandomTimetable(7, 1 + trial % 3, 150, random).fast;
    Dispatcher(timetable).BreakDeadlocks();
    const Plan before = Dispatcher::Pushes(timetable);
    const Window window{{1, 5}, {0, 4}};
    std::vector<Route> parts;
    timetable.lattice().ForEachCell(window, [&](int cell) {
      Route part;
      const Slots slots = timetable[cell].departures;
      if (slots == 0 ||
          !TraceThrough(timetable, {cell, AnyOf(slots, random)}, window, random, part))
        return;
      timetable.Remove(part);
      parts.push_back(part);
    });
    random.Shuffle(parts);
    for (const Route& part : parts) timetable.Add(part);
    ASSERT_EQ(Dispatcher::Pushes(timetable), before) << trial;

    for (const Square piece : BoardAt(timetable, kLastSlot).Pieces()) {
      Route route;
      ASSERT_TRUE(TraceThrough(timetable, {timetable.lattice().CellOf(piece), kLastSlot},
                               timetable.lattice().board(), random, route));
      timetable.Remove(route);
      ASSERT_GE(CountPlayedPushes(timetable), timetable.cost());
    }
    ASSERT_EQ(timetable.cost(), 0);
  }
}

TEST(Respace, ChangesTheSlotsAndNotThePushes) {
  Timetable train(9, 2);
  train.Add(Walk(train.lattice(), 1, {0, 0}, 62, "EEE"));
  train.Add(Walk(train.lattice(), 2, {0, 1}, 61, "EEE"));
  Respace(train);
  EXPECT_EQ(train[train.lattice().CellOf({0, 2})].departures, Only(21) | Only(42));

  Random random(4);
  for (int trial = 0; trial < 100; ++trial) {
    Timetable timetable = RandomTimetable(7, 1 + trial % 4, 150, random).fast;
    Dispatcher(timetable).BreakDeadlocks();
    const Plan before = Dispatcher::Pushes(timetable);
    Respace(timetable);
    ASSERT_EQ(Dispatcher::Pushes(timetable), before) << trial;
    ASSERT_EQ(timetable.cost(), before.size());
  }
}

}  // namespace
}  // namespace shunt::piecemover
