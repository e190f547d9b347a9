#include "engine/straightline/generator.h"

#include <algorithm>

#include "gmock/gmock.h"
#include "io/straightline/input.h"

namespace shunt::straightline {
namespace {

TEST(StraightLineGenerator, FollowsTheChallenge) {
  const Puzzle puzzle = Generate({}, 5);
  for (Colour colour = 0; colour < 4; ++colour) {
    EXPECT_EQ(std::ranges::count(puzzle.board.colours, colour), 25);
  }
  for (const Roll face : kDiceFaces)
    EXPECT_GT(std::ranges::count(puzzle.turns, face, &Turn::roll), 20);
  for (const Turn& turn : puzzle.turns) {
    EXPECT_THAT(turn.replies.size(), testing::AnyOf(1, 2, 3, 4));
    EXPECT_TRUE(std::ranges::all_of(turn.replies, &Swap::JoinsNeighbours));
  }
}

TEST(StraightLineGenerator, ASeedAlwaysGivesTheSamePuzzle) {
  EXPECT_THAT(
      FormatInput(Generate({}, 34)),
      testing::AllOf(testing::StartsWith("0233301113\n2330022232\n"),
                     testing::HasSubstr("\n4DL 4758 0516 5364 5150 \n3L 7787 0807 9081 \n")));
}

TEST(StraightLineGenerator, StartsEachColourInItsOwnQuadrant) {
  EXPECT_THAT(FormatInput(Generate({.size = 4, .quadrants = true}, 1)),
              testing::StartsWith("0011\n0011\n2233\n2233\n"));
}

}  // namespace
}  // namespace shunt::straightline
