#include "engine/straightline/verifier.h"

#include "gmock/gmock.h"
#include "io/straightline/notation.h"
#include "tests/support/puzzles.h"

namespace shunt::straightline {
namespace {

using testing::HasSubstr;

// The winning line, or the fault.
std::string Play(const std::string& input, const std::string& swaps) {
  const Puzzle puzzle = test::StraightLineOf(input);
  Plan plan;
  for (const absl::string_view swap : io::SplitFields(swaps)) {
    plan.push_back(ParseSwap(swap, kMaxSize).value());
  }
  const absl::StatusOr<Line> line = Verify(puzzle, plan);
  return line.ok() ? ToString(*line, puzzle.board.size) : std::string(line.status().message());
}

const std::string kBoard = "0001\n1230\n2312\n3123\n";

TEST(StraightLineRules, EachKindOfLineWins) {
  EXPECT_EQ(Play(kBoard + "1L 0313", "3031"), "4H in row 0");
  EXPECT_EQ(Play("1023\n2031\n3012\n0123\n1L 2333", "0313"), "4V in col 1");
  EXPECT_EQ(Play("0123\n2031\n3102\n1203\n1L 0313", "2333"), "4D from 0,0 to 3,3");
  EXPECT_EQ(Play("1230\n2301\n3012\n1023\n1L 2333", "0313"), "4D from 3,0 to 0,3");
}

TEST(StraightLineRules, EachRollAllowsItsKindAndNumberOfSwaps) {
  for (const std::string roll : {"1L", "2L", "3L", "1D", "2D", "3D", "4DL"}) {
    const Puzzle puzzle = test::StraightLineOf(kBoard + roll + " 0313");
    EXPECT_EQ(Match(puzzle).Play({{0, 2}, {1, 2}}).ok(), roll.back() == 'L') << roll;
    EXPECT_EQ(Match(puzzle).Play({{0, 2}, {1, 3}}).ok(), roll[1] == 'D') << roll;
    Match match(puzzle);
    int swaps = 0;
    while (match.Play({{0, 2}, roll[1] == 'D' ? Square{1, 3} : Square{1, 2}}).ok()) ++swaps;
    EXPECT_EQ(swaps, roll[0] - '0') << roll;
  }
}

TEST(StraightLineRules, ASwapJoinsNeighboursOnTheBoard) {
  EXPECT_THAT(Play(kBoard + "4DL 0313", "0020"), HasSubstr("not neighbours"));
  EXPECT_THAT(Play(kBoard + "4DL 0313", "1111"), HasSubstr("not neighbours"));
  EXPECT_THAT(Play(kBoard + "4DL 0313", "3040"), HasSubstr("leaves the board"));
}

TEST(StraightLineRules, AWinInMidTurnEndsTheGame) {
  EXPECT_EQ(Play(kBoard + "3L 0001", "3031"), "4H in row 0");
  EXPECT_EQ(Play(kBoard + "3L 0001", "3031 0212"), "move 2: the game is already won");
}

TEST(StraightLineRules, ALineThatTheOpponentFillsWinsNothing) {
  const std::string game = kBoard + "1L 3031\n3L 0313";
  EXPECT_EQ(Play(game, "0212"), "the last swap fills no line");
  EXPECT_EQ(Play(game, "0212 0010"), "the last swap fills no line");
  EXPECT_EQ(Play(game, "0212 3031 3031"), "4H in row 0");
}

TEST(StraightLineRules, TheOpponentBreaksALineBetweenTurns) {
  EXPECT_EQ(Play(kBoard + "1D 0001\n1L 0313", "0213 3031"), "the last swap fills no line");
}

TEST(StraightLineRules, TheTurnsRunOut) {
  EXPECT_EQ(Play(kBoard + "1L 0313", "0212 3031"), "move 2: the turns have run out");
}

}  // namespace
}  // namespace shunt::straightline
