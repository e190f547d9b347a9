#include "engine/straightline/bounds/price_field.h"

#include <algorithm>
#include <vector>

#include "engine/search/random.h"
#include "engine/straightline/generator.h"
#include "gtest/gtest.h"
#include "tests/engine/straightline/random_games.h"

namespace shunt::straightline {
namespace {

std::vector<int> SlowSpread(const std::vector<int>& before, const Script& script, int slot,
                            int price) {
  std::vector<int> after = before;
  for (int cell = 0; cell < std::ssize(before); ++cell) {
    for (const int offset : script.grid().Offsets(script.step(slot))) {
      if (script.grid().Contains(cell) && script.grid().Contains(cell + offset)) {
        after[cell] = std::min(after[cell], before[cell + offset] + price);
      }
    }
  }
  for (const CellSwap reply : script.replies(slot)) std::swap(after[reply.a], after[reply.b]);
  return after;
}

std::vector<Price> RandomPrices(int slots, search::Random& random) {
  std::vector<Price> prices(slots);
  for (Price& price : prices) price = static_cast<Price>(random.Between(1, 900));
  return prices;
}

std::vector<Toll> RandomTolls(const Grid& grid, int slots, search::Random& random) {
  std::vector<Toll> tolls;
  for (int time = 0; time <= slots; ++time) {
    for (int count = 0; count < grid.size(); ++count) {
      const Square square = Square::At(count, random.Below(grid.size()));
      tolls.push_back(
          {static_cast<int16_t>(time), grid.CellAt(square), static_cast<Price>(random.Below(500))});
    }
  }
  return tolls;
}

TEST(PriceField, MatchesACellByCellSpreadWithTolls) {
  for (const int size : {4, 10, 15, 16, 32}) {
    search::Random random(size);
    const Puzzle puzzle = Generate({.size = size, .colours = 4}, size);
    const Script script(puzzle);
    const IdleBoard idle(script);
    const std::vector<Price> prices = RandomPrices(12, random);
    const std::vector<Toll> tolls = RandomTolls(script.grid(), 12, random);
    PriceField field;
    field.Compute(script, idle.at(0), 1, prices, tolls);

    std::vector<int> slow(script.grid().cells(), PriceField::kCeiling);
    for (const Cell piece : idle.pieces(1)) slow[piece] = 0;
    int revenue = 0;
    for (int time = 0; time <= 12; ++time) {
      if (time > 0) slow = SlowSpread(slow, script, time - 1, prices[time - 1]);
      if (time > 0) revenue += prices[time - 1];
      for (const Toll toll : tolls) {
        if (toll.time != time) continue;
        slow[toll.cell] = std::min<int>(slow[toll.cell] + toll.price, PriceField::kCeiling);
        revenue += toll.price;
      }
      ASSERT_TRUE(std::equal(slow.begin(), slow.end(), field.at(time))) << size << " " << time;
      ASSERT_EQ(field.revenue(time), revenue);
    }
  }
}

TEST(PriceField, NoPricesOrTollsRuleOutWhatPlayReaches) {
  search::Random random(1);
  for (uint64_t seed = 1; seed <= 200; ++seed) {
    const Puzzle puzzle = Generate({.size = 4, .colours = 2}, seed);
    const Script script(puzzle);
    const int slots = random.Between(1, 6);
    const std::vector<Price> prices = RandomPrices(slots, random);
    PriceField field;
    field.Compute(script, IdleBoard(script).at(0), 1, prices,
                  RandomTolls(script.grid(), slots, random));
    ASSERT_GE(field.Slack(slots, PiecesAfterRandomPlay(script, 1, slots, random)), 0) << seed;
  }
}

}  // namespace
}  // namespace shunt::straightline
