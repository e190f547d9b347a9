#include "engine/piecemover/anneal/first_plan.h"

#include "engine/piecemover/generator.h"
#include "engine/piecemover/layout/ribbon.h"
#include "gtest/gtest.h"

namespace shunt::piecemover {
namespace {

// Tight strands leave little room to wait, so many routes must be ripped up.
bool RoutesCrowdedBoard(int64_t work) {
  const Board board = Generate({36, 0.3, 4}, 1).board;
  search::Random random(1);
  search::Budget budget({.work = work});
  LayoutSearch layout_search(
      board, LayRibbon(board, Lattice(board.size).board(), {2, 1, 0.15}, random), 3, 1);
  EXPECT_TRUE(layout_search.Match(budget));
  Timetable timetable(board.size, 4);
  RouteFinder finder;
  return RouteJourneys(layout_search.Journeys(), timetable, finder, random, budget);
}

TEST(RouteJourneys, GivesUpOnACrowdedBoardOnlyIfTheWorkLimitIsSmall) {
  EXPECT_TRUE(RoutesCrowdedBoard(1'000'000));
  EXPECT_FALSE(RoutesCrowdedBoard(10));
}

}  // namespace
}  // namespace shunt::piecemover
