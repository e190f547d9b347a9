#include "engine/piecemover/verifier.h"

#include "gmock/gmock.h"
#include "tests/support/puzzles.h"

namespace shunt::piecemover {
namespace {

using test::PieceMoverOf;

Board After(Push push) {
  Board board = PieceMoverOf("4\n1203\n0100\n0200\n0300");
  EXPECT_TRUE(Play(push, board).ok());
  return board;
}

TEST(PieceMoverRules, APushMovesTheUnbrokenRunInFront) {
  EXPECT_EQ(After({{0, 0}, Direction::kEast}), PieceMoverOf("4\n0123\n0100\n0200\n0300"));
  EXPECT_EQ(After({{0, 3}, Direction::kWest}), PieceMoverOf("4\n1230\n0100\n0200\n0300"));
  EXPECT_EQ(After({{0, 0}, Direction::kSouth}), PieceMoverOf("4\n0203\n1100\n0200\n0300"));
}

TEST(PieceMoverRules, APushOffTheBoardChangesNothing) {
  for (const Direction direction : {Direction::kNorth, Direction::kSouth}) {
    EXPECT_EQ(After({{2, 1}, direction}), PieceMoverOf("4\n1203\n0100\n0200\n0300"));
  }
}

TEST(PieceMoverRules, AMoveMustNameAPiece) {
  const Board board = PieceMoverOf(test::kNearlyJoined);
  EXPECT_EQ(Verify(board, {{{3, 3}, Direction::kNorth}}).message(), "move 1: the cell is empty");
  EXPECT_EQ(Verify(board, {{{4, 0}, Direction::kNorth}}).message(),
            "move 1: the cell is off the board");
}

TEST(PieceMoverRules, OnlySidesConnect) {
  const Board board = PieceMoverOf(test::kNearlyJoined);
  EXPECT_EQ(Verify(board, {}).message(),
            "colour 1 ends in 2 groups, not one; the smallest is at row 1, column 1");
  EXPECT_TRUE(Verify(board, {{{0, 0}, Direction::kEast}}).ok());
}

}  // namespace
}  // namespace shunt::piecemover
