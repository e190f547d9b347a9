#include "engine/piecemover/bounds/one_push.h"

#include "engine/piecemover/verifier.h"
#include "gtest/gtest.h"
#include "io/piecemover/board_file.h"
#include "tests/engine/piecemover/drawn_boards.h"

namespace shunt::piecemover {
namespace {

TEST(OnePush, AgreesWithPushingEveryPieceAndClaimsNothingWhenCutShort) {
  int finished_by_one = 0;
  for (int seed = 1; seed <= 800; ++seed) {
    const Board board = Scattered(3 + seed % 4, 3 + seed % 7 % 5, 1 + seed % 3, seed);
    if (CheckConnected(board).ok()) continue;
    bool one_will_do = false;
    for (const Square piece : board.Pieces()) {
      for (const Direction direction : kDirections)
        one_will_do |= Verify(board, {{piece, direction}}).ok();
    }
    finished_by_one += one_will_do ? 1 : 0;
    search::Budget ample;
    const Outcome outcome = TryEveryPush(board, ample);
    ASSERT_EQ(outcome.lower_bound, one_will_do ? 1 : 2) << FormatBoard(board);
    ASSERT_EQ(Verify(board, outcome.plan.value_or(Plan())).ok(), one_will_do);
    search::Budget scant({.work = 1 + seed % 4});
    ASSERT_FALSE(one_will_do && TryEveryPush(board, scant).lower_bound > 1) << FormatBoard(board);
  }
  EXPECT_GT(finished_by_one, 50);
}

}  // namespace
}  // namespace shunt::piecemover
