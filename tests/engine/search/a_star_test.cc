#include "engine/search/a_star.h"

#include <optional>
#include <stdexcept>
#include <vector>

#include "gmock/gmock.h"
#include "tests/engine/search/graphs.h"

namespace shunt::search {
namespace {

// Its bound is half of the truth.
struct Hiker : FullTraveller<int> {
  [[nodiscard]] int Bound() const { return (*distances)[node].value_or(0) / 2; }

  const std::vector<std::optional<int>>* distances;
};

class AStar : public testing::Test {
 protected:
  [[nodiscard]] auto Solve(const AStarSettings& settings, int64_t work = kUnlimitedWork) const {
    Budget budget({.work = work});
    auto result = SolveByAStar(Hiker{{{&graph}}, &distances}, budget, settings);
    EXPECT_EQ(budget.work(), result.statistics.work);
    EXPECT_LE(result.bound, distances[0]);
    return result;
  }

  // A grid, in which each step is to the east or the south.
  static Graph<int> Grid(int side) {
    Graph<int> grid{std::vector<std::vector<Graph<int>::Edge>>(size_t{1} * side * side),
                    side * side - 1};
    Random random(1);
    for (int node = 0; node < grid.goal; ++node) {
      if (node % side < side - 1)
        grid.edges[node].push_back({node, node + 1, random.Between(1, 9)});
      if (node + side <= grid.goal)
        grid.edges[node].push_back({node, node + side, random.Between(1, 9)});
    }
    return grid;
  }

  const Graph<int> graph = Grid(30);
  const std::vector<std::optional<int>> distances = graph.Distances();
};

TEST_F(AStar, ExpandsEachPositionAtMostOnceWithAConsistentBound) {
  const auto result = Solve({});
  EXPECT_EQ(result.end, End::kOptimal);
  EXPECT_EQ(graph.LengthOf(result.answer.value()), distances[0]);
  EXPECT_LT(result.statistics.work, 900);
}

TEST_F(AStar, AWeightGivesAQuickAnswerWithinThatFactorAndThenProvesTheBest) {
  const auto quick = Solve({.weight = 4, .anytime = false});
  EXPECT_EQ(quick.end, End::kAtLimit);
  EXPECT_LE(graph.LengthOf(quick.answer.value()), 4 * distances[0].value());
  EXPECT_LT(4 * quick.statistics.work, Solve({}).statistics.work);
  const auto patient = Solve({.weight = 4});
  EXPECT_EQ(patient.end, End::kOptimal);
  EXPECT_EQ(patient.value, distances[0]);
}

TEST_F(AStar, StopsAtItsLimitsWithABoundThatHasRisen) {
  const auto cramped = Solve({.memory_bytes = 30'000});
  EXPECT_EQ(cramped.end, End::kOutOfMemory);
  EXPECT_GT(cramped.bound, distances[0].value() / 2);
  const auto hurried = Solve({}, 100);
  EXPECT_EQ(hurried.end, End::kOutOfBudget);
  EXPECT_EQ(hurried.statistics.work, 100);
  EXPECT_THROW((void)Solve({.weight = -1}), std::invalid_argument);
}

TEST(AStarBounds, OneThatFallsAlongAPathDoesNotMultiplyTheWork) {
  // Martelli's graph, on which plain A* expands 2 to the power of the nodes.
  constexpr int kNodes = 20;
  Graph<int> graph{std::vector<std::vector<Graph<int>::Edge>>(kNodes + 2), kNodes + 1};
  std::vector<std::optional<int>> doubled(kNodes + 2, 0);
  for (int node = 0; node < kNodes; ++node) {
    // Each node may be passed by a short way that looks bad, or skipped by a long one.
    const int gain = 1 << (kNodes - node);
    for (int later = node + 1; later <= kNodes; ++later)
      graph.edges[node].push_back({node, later, gain - (2 << (kNodes - later))});
    doubled[node] = node == 0 ? 0 : 4 * gain;
  }
  graph.edges[kNodes].push_back({kNodes, kNodes + 1, 4 << kNodes});
  Budget budget({.work = 10'000});
  const auto result = SolveByAStar(Hiker{{{&graph}}, &doubled}, budget);
  EXPECT_EQ(result.end, End::kOptimal);
  EXPECT_EQ(result.value, 4 << kNodes);
  EXPECT_LT(result.statistics.work, kNodes * kNodes);
}

}  // namespace
}  // namespace shunt::search
