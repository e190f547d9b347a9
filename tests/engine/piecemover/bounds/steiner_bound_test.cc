#include "engine/piecemover/bounds/steiner_bound.h"

#include "gtest/gtest.h"
#include "io/piecemover/board_file.h"
#include "tests/engine/piecemover/drawn_boards.h"
#include "tests/support/brute_force.h"
#include "tests/support/puzzles.h"

namespace shunt::piecemover {
namespace {

int BoundOf(const Board& board, int64_t work = search::kUnlimitedWork) {
  search::Budget budget({.work = work});
  return SteinerBound(board, budget);
}

TEST(SteinerBound, NeverExceedsBruteForceAndMostlyMeetsIt) {
  constexpr int kBoards = 120;
  int met = 0;
  for (int seed = 1; seed <= kBoards; ++seed) {
    const Board board = seed % 3 == 0
                            ? Drawn(4, 5, seed)
                            : Scattered(4 + seed % 2, 5 - seed % 2, 1 + seed % 5 % 3, seed);
    const int truth = test::FewestPushes(board).value();
    ASSERT_LE(BoundOf(board), truth) << FormatBoard(board);
    met += BoundOf(board) == truth ? 1 : 0;
  }
  EXPECT_GT(met, kBoards / 2);
}

TEST(SteinerBound, CountsEachCellOfASharedBridgeOnce) {
  EXPECT_EQ(BoundOf(test::PieceMoverOf("5\n10001\n00000\n00100\n00000\n00000\n")), 4);
  EXPECT_EQ(BoundOf(test::PieceMoverOf("3\n010\n202\n010\n")), 1);
}

TEST(SteinerBound, IsWeakerButStillABoundWhenCutShort) {
  const Board board = Scattered(60, 300, 1, 1);
  EXPECT_GT(BoundOf(board), 300);
  EXPECT_GE(BoundOf(board, 5), 1);
  EXPECT_LT(BoundOf(board, 5), BoundOf(board));
}

}  // namespace
}  // namespace shunt::piecemover
