#include "engine/straightline/beam/assignment.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "engine/search/random.h"
#include "gtest/gtest.h"

namespace shunt::straightline {
namespace {

TEST(Assignment, MatchesTheBestOfAllPermutations) {
  search::Random random(2);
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

}  // namespace
}  // namespace shunt::straightline
