// Each fast kernel beside a slow, obvious twin.

#include <algorithm>
#include <numeric>
#include <set>
#include <vector>

#include "engine/search/random.h"
#include "engine/straightline/assignment.h"
#include "engine/straightline/generator.h"
#include "engine/straightline/idle_board.h"
#include "engine/straightline/packing_lp.h"
#include "engine/straightline/price_field.h"
#include "engine/straightline/small_set.h"
#include "engine/straightline/swap_set.h"
#include "gtest/gtest.h"

namespace shunt::straightline {
namespace {

using search::Random;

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

TEST(PriceField, MatchesACellByCellSpread) {
  for (const int size : {4, 10, 15, 16, 32}) {
    Random random(size);
    const Puzzle puzzle = Generate({.size = size, .colours = 4}, size);
    Script script(size, puzzle.turns);
    std::vector<Price> prices(12);
    for (Price& price : prices) price = static_cast<Price>(random.Between(1, 900));
    ASSERT_TRUE(script.Reach(std::ssize(prices)));
    const IdleBoard idle(puzzle.board, script.grid());
    PriceField field;
    field.Compute(script, idle.at(0), 1, prices, {});

    std::vector<int> slow(script.grid().cells(), PriceField::kCeiling);
    for (const Cell piece : idle.pieces(1)) slow[piece] = 0;
    for (int slot = 0; slot < std::ssize(prices); ++slot) {
      slow = SlowSpread(slow, script, slot, prices[slot]);
      ASSERT_TRUE(std::equal(slow.begin(), slow.end(), field.at(slot + 1))) << size << " " << slot;
    }
    EXPECT_EQ(field.revenue(std::ssize(prices)), std::accumulate(prices.begin(), prices.end(), 0));
  }
}

TEST(SwapSet, FindsExactlyTheAffordableNeighbours) {
  Random random(1);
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

TEST(Assignment, MatchesTheBestOfAllPermutations) {
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    const int places = random.Between(1, 4);
    std::vector<std::array<Price, kMaxSize>> costs(random.Between(places, 6));
    std::vector<const Price*> rows;
    for (auto& row : costs) {
      for (Price& cost : row) cost = static_cast<Price>(random.Below(20));
      rows.push_back(row.data());
    }
    std::vector<int> order(costs.size());
    std::iota(order.begin(), order.end(), 0);
    int best = 1000;
    do {
      int total = 0;
      for (int place = 0; place < places; ++place) total += costs[order[place]][place];
      best = std::min(best, total);
    } while (std::next_permutation(order.begin(), order.end()));
    ASSERT_EQ(Assign(rows, places).cost, best);
  }
}

// A feasible solution and feasible duals of the same value prove each other optimal.
TEST(PackingLp, EndsWithACertificateOfOptimality) {
  Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    PackingLp programme;
    programme.Clear();
    std::vector<double> spare(random.Between(2, 15));
    for (double& capacity : spare) programme.AddResource(capacity = random.Between(1, 4));
    std::vector<std::vector<int>> columns(random.Between(1, 30));
    for (std::vector<int>& column : columns) {
      column.resize(random.Between(1, 5));
      for (int& resource : column) resource = static_cast<int>(random.Below(spare.size()));
      programme.AddColumn(column);
      ASSERT_TRUE(programme.Maximise());
    }
    double dual_value = 0;
    for (int resource = 0; resource < std::ssize(spare); ++resource) {
      EXPECT_GT(programme.dual(resource), -1e-6);
      dual_value += spare[resource] * programme.dual(resource);
    }
    for (const std::vector<int>& column : columns) EXPECT_LT(programme.Gain(column), 1e-6);
    double value = 0;
    programme.ForEachUsed([&](int column, double amount) {
      value += amount;
      for (const int resource : columns[column]) spare[resource] -= amount;
    });
    EXPECT_GT(*std::min_element(spare.begin(), spare.end()), -1e-3);
    EXPECT_NEAR(value, dual_value, 1e-3);
    EXPECT_NEAR(value, programme.total(), 1e-3);
  }
}

}  // namespace
}  // namespace shunt::straightline
