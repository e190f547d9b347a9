#include "engine/straightline/exact/swap_set.h"

#include <set>
#include <vector>

#include "engine/search/random.h"
#include "gtest/gtest.h"

namespace shunt::straightline {
namespace {

TEST(SwapSet, FindsExactlyTheAffordableNeighbours) {
  search::Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const Grid grid(random.Between(kMinSize, kMaxSize));
    const auto step = static_cast<Step>(trial % 3);
    std::vector<Price> padded(grid.cells() + 128);
    for (Price& price : padded) price = random.Chance(0.1) ? PriceField::kCeiling : random.Below(9);
    const Price* row = &padded[64];
    std::vector<Cell> cells;
    std::vector<Price> limits;
    std::set<std::pair<int, int>> slow;
    for (int place = 0; place < grid.size(); ++place) {
      cells.push_back(grid.CellAt(Square::At(place, random.Below(grid.size()))));
      limits.push_back(static_cast<Price>(random.Between(-1, 9)));
      for (const int offset : grid.Offsets(step)) {
        if (row[cells.back() + offset] <= limits.back()) slow.emplace(place, offset);
      }
    }
    SwapSet swaps;
    swaps.AssignAffordable(cells, limits.data(), row, grid.stride(), step);
    std::set<std::pair<int, int>> fast;
    swaps.ForEachExcept({}, grid.size(), [&](int code) {
      fast.emplace(SwapSet::PlaceOf(code), SwapSet::OffsetOf(code, grid.stride()));
    });
    ASSERT_EQ(fast, slow);
  }
}

}  // namespace
}  // namespace shunt::straightline
