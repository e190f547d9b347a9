#include "tests/engine/piecemover/solid_boards.h"

#include "gtest/gtest.h"
#include "io/piecemover/board_file.h"
#include "tests/support/puzzles.h"

namespace shunt::piecemover {
namespace {

// The answers of all the boards together may be so many times as long as the known ones.
void ExpectWithin(double factor, SolidBoard (*make)(search::Random&)) {
  double known = 0;
  int found = 0;
  for (uint64_t seed = 1; seed <= 5; ++seed) {
    search::Random random(seed);
    const auto [board, answer] = make(random);
    SCOPED_TRACE(FormatBoard(board));
    ASSERT_FALSE(CheckConnected(board).ok());
    ASSERT_EQ(Verify(board, answer), absl::OkStatus());
    const int moves = test::Solve(FormatBoard(board), "auto", {.work = 10'000}).moves.value();
    EXPECT_LE(moves, 2 * std::ssize(answer));
    known += static_cast<double>(answer.size());
    found += moves;
  }
  EXPECT_LE(found, factor * known);
}

TEST(SolidBoards, ABuriedStrayIsDugOut) { ExpectWithin(1.05, BuriedStray); }
TEST(SolidBoards, ANearlyFullBoardGetsAShortAnswer) { ExpectWithin(0.2, NearlyFull); }
TEST(SolidBoards, ANearlySolvedBoardGetsAShortAnswer) { ExpectWithin(1, NearlySolved); }
TEST(SolidBoards, BlocksPassEachOther) { ExpectWithin(0.3, PassingBlocks); }

}  // namespace
}  // namespace shunt::piecemover
