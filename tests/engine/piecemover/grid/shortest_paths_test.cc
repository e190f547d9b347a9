#include "engine/piecemover/grid/shortest_paths.h"

#include <algorithm>
#include <array>
#include <vector>

#include "engine/search/random.h"
#include "gtest/gtest.h"

namespace shunt::piecemover {
namespace {

TEST(ShortestPaths, AgreeWithFloydAndWarshallFromOneSourceAfterAnother) {
  constexpr int kNodes = 12;
  search::Random random(1);
  std::array<std::array<int, kNodes>, kNodes> steps{};
  for (int from = 0; from < kNodes; ++from) {
    for (int to = 0; to < kNodes; ++to) steps[from][to] = from == to ? 0 : random.Below(40);
  }
  auto least = steps;
  for (int via = 0; via < kNodes; ++via) {
    for (auto& row : least) {
      for (int to = 0; to < kNodes; ++to) row[to] = std::min(row[to], row[via] + least[via][to]);
    }
  }
  ShortestPaths paths(kNodes);
  for (int source = 0; source < kNodes; ++source) {
    paths.Clear();
    paths.Reach(source, ShortestPaths::kNoParent, 0);
    int taken = 0;
    for (; const std::optional<int> node = paths.TakeNearest(); ++taken) {
      const std::vector<int> path = paths.PathFrom(*node);
      int length = 0;
      for (size_t at = 1; at < path.size(); ++at) length += steps[path[at]][path[at - 1]];
      ASSERT_EQ(path.back(), source);
      ASSERT_EQ(length, least[source][*node]);
      for (int next = 0; next < kNodes; ++next) paths.Offer(next, *node, steps[*node][next]);
    }
    EXPECT_EQ(taken, kNodes);
  }
}

}  // namespace
}  // namespace shunt::piecemover
