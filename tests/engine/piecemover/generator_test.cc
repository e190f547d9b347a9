#include "engine/piecemover/generator.h"

#include <tuple>

#include "gtest/gtest.h"

namespace shunt::piecemover {
namespace {

TEST(PieceMoverGenerator, DrawsTheContestsPublishedExamples) {
  const std::vector<std::tuple<int, double, int>> published = {
      {27, 0.23748338806315303, 4}, {74, 0.20357901822286537, 1},  {78, 0.1011464630590571, 4},
      {41, 0.1424764980179026, 4},  {43, 0.025045709812754585, 4}, {71, 0.0745598336066438, 1},
      {80, 0.26380740889360854, 2}, {24, 0.18945040079480202, 4},  {84, 0.05984107722281923, 4},
      {87, 0.03499919185032477, 4}};
  for (size_t seed = 1; seed <= published.size(); ++seed) {
    const Generated drawn = Generate({}, seed);
    EXPECT_EQ(std::tuple(drawn.board.size, drawn.density, drawn.colours), published[seed - 1]);
  }
}

TEST(PieceMoverGenerator, OptionsReplaceTheDraws) {
  const Board board = Generate({.size = 50, .density = 0.5, .colours = 9}, 1).board;
  EXPECT_EQ(board.size, 50);
  EXPECT_EQ(board.ColoursPresent().size(), 9);
  EXPECT_NEAR(board.Counts()[kEmpty], 1250, 100);
  EXPECT_EQ(Generate({.size = 5, .density = 0}, 1).board, Board::Empty(5));
}

}  // namespace
}  // namespace shunt::piecemover
