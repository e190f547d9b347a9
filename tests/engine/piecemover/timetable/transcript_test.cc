#include "engine/piecemover/timetable/transcript.h"

#include "engine/piecemover/timetable/dispatcher.h"
#include "engine/piecemover/verifier.h"
#include "gtest/gtest.h"
#include "tests/engine/piecemover/drawn_boards.h"

namespace shunt::piecemover {
namespace {

TEST(Transcript, OfRandomPushesReachesTheSameBoard) {
  int cut_short = 0;
  for (int seed = 1; seed <= 200; ++seed) {
    search::Random random(seed);
    const Board board = Scattered(7, random.Between(3, 30), 3, seed);
    Plan plan;
    for (Board now = board; std::ssize(plan) < seed; now = Played({&plan.back(), 1}, now))
      plan.push_back({random.Pick(now.Pieces()), random.Pick(kDirections)});
    Transcript part = Transcribe(board, 3, plan, seed % 2 == 0 ? kLastSlot - 1 : 8);
    cut_short += part.pushes < plan.size() ? 1 : 0;
    ASSERT_EQ(part.end, Played(std::span(plan).first(part.pushes), board)) << seed;
    Dispatcher(part.timetable).BreakDeadlocks();
    ASSERT_EQ(Played(Dispatcher::Pushes(std::move(part.timetable)), board), part.end) << seed;
  }
  EXPECT_GT(cut_short, 0);
  EXPECT_LT(cut_short, 150);
}

}  // namespace
}  // namespace shunt::piecemover
