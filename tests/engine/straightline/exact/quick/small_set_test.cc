#include "engine/straightline/exact/quick/small_set.h"

#include <vector>

#include "engine/straightline/model/grid.h"
#include "gtest/gtest.h"

namespace shunt::straightline {
namespace {

TEST(SmallSet, StepsAndSwapsAsSquaresDo) {
  const Grid grid(SmallSet::kMaxSize);
  std::vector<Square> squares;
  for (int cell = 0; cell < grid.cells(); ++cell) {
    if (grid.Contains(cell)) squares.push_back(grid.SquareAt(cell));
  }
  for (const Square a : squares) {
    ASSERT_EQ(SmallSet::Of(a).FirstSquare(), a);
    for (const Square b : squares) {
      const bool touches = Swap{a, b}.JoinsNeighbours();
      const bool lateral = a.x == b.x || a.y == b.y;
      const auto reaches = [&](Step step) {
        return !(SmallSet::Of(a).Neighbours(step) & SmallSet::Of(b)).empty();
      };
      ASSERT_EQ(reaches(Step::kEither), touches);
      ASSERT_EQ(reaches(Step::kLateral), touches && lateral);
      ASSERT_EQ(reaches(Step::kDiagonal), touches && !lateral);
      const SmallSet pair = SmallSet::Of(a) ^ SmallSet::Of(b);
      ASSERT_TRUE((SmallSet::Of(a).Swapped(pair) ^ SmallSet::Of(b)).empty());
      ASSERT_TRUE((pair.Swapped(pair) ^ pair).empty());
    }
  }
}

}  // namespace
}  // namespace shunt::straightline
