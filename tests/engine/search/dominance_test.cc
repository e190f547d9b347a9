// Shortest paths that may use only so much of two fuels, against the same search with no dominance.

#include <array>
#include <limits>
#include <optional>
#include <stdexcept>
#include <vector>

#include "engine/search/a_star.h"
#include "engine/search/beam.h"
#include "engine/search/ida_star.h"
#include "gmock/gmock.h"
#include "tests/engine/search/graphs.h"

namespace shunt::search {
namespace {

constexpr int kTank = 24;
using Fuels = std::array<int, 2>;

// The cheaper edges are the thirstier.
Fuels FuelsFor(const Graph<int>::Edge& edge) {
  return {(20 - edge.weight) / 5, static_cast<int>(Mix(edge.from * 64 + edge.to) % 4)};
}

struct Driver : FullTraveller<int> {
  void ForEachMove(auto visit) const {
    for (const Move& edge : graph->edges[node]) {
      if (used[0] + FuelsFor(edge)[0] <= kTank && used[1] + FuelsFor(edge)[1] <= kTank) visit(edge);
    }
  }
  void Apply(const Move& edge) { Drive(edge, edge.to, 1); }
  void Undo(const Move& edge) { Drive(edge, edge.from, -1); }
  [[nodiscard]] Fuels UsedResources() const { return used; }

  void Drive(const Move& edge, int to, int sign) {
    node = to;
    for (const int fuel : {0, 1}) used[fuel] += sign * FuelsFor(edge)[fuel];
  }

  Fuels used{};
};

// The same problem as a plain graph, with a node for each node and use of fuel.
Graph<int> Unrolled(const Graph<int>& graph) {
  constexpr int kLevels = kTank + 1;
  const int goal = static_cast<int>(graph.edges.size()) * kLevels * kLevels;
  Graph<int> unrolled{std::vector<std::vector<Graph<int>::Edge>>(goal + 1), goal};
  for (int from = 0; from < goal; ++from) {
    const Driver driver{{{&graph, from / kLevels / kLevels}},
                        {from / kLevels % kLevels, from % kLevels}};
    driver.ForEachMove([&](const Driver::Move& edge) {
      Driver next = driver;
      next.Apply(edge);
      const int to = (next.node * kLevels + next.used[0]) * kLevels + next.used[1];
      unrolled.edges[from].push_back({from, next.IsGoal() ? goal : to, edge.weight});
    });
  }
  return unrolled;
}

TEST(Dominance, EverySearchProvesTheSameOptimumWithLessWork) {
  int64_t plain_work = 0;
  std::array<int64_t, 3> work{};
  int reachable = 0;
  for (uint64_t seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    const auto graph = Graph<int>::Made(36, true, seed);
    const Graph<int> unrolled = Unrolled(graph);
    Budget budget;
    const auto plain = SolveByAStar(FullTraveller<int>{{&unrolled}}, budget);
    plain_work += plain.statistics.work;
    reachable += plain.answer ? 1 : 0;
    const Driver start{{{&graph}}};
    const std::array results = {SolveByAStar(start, budget),
                                SolveByBeam(start, budget, {.first_width = 100'000}),
                                SolveByBeam(start, budget, {.threads = 2})};
    for (size_t search = 0; const auto& result : results) {
      EXPECT_EQ(result.end, plain.end);
      EXPECT_EQ(result.value, plain.value);
      work[search++] += result.statistics.work;
    }
    Budget short_budget({.work = 200'000});
    const auto deepened = SolveByIda(start, short_budget, {.table_bytes = 1 << 20});
    EXPECT_TRUE(deepened.end == End::kOutOfBudget || deepened.value == plain.value);
    EXPECT_TRUE(!plain.answer || deepened.bound <= plain.value);
  }
  EXPECT_THAT(reachable, testing::AllOf(testing::Gt(3), testing::Lt(12)));
  EXPECT_LT(3 * work[0], plain_work);
  EXPECT_LT(2 * work[1], plain_work);
}

// It may dawdle for ever, which only uses up its time.
struct Dawdler {
  using Move = double;

  static void ForEachMove(auto visit) { visit(0.5); }
  void Apply(double delay) { time += delay; }
  void Undo(double delay) { time -= delay; }
  static int Cost(double /*delay*/) { return 0; }
  static bool IsGoal() { return false; }
  static int Hash() { return 0; }
  static int Key() { return 0; }
  [[nodiscard]] double UsedResources() const { return time; }

  double time = 0;
};

TEST(Dominance, EndsAnEndlessSpaceAndRefusesNaN) {
  Budget budget({.work = 1000});
  EXPECT_EQ(SolveByAStar(Dawdler(), budget).end, End::kNoAnswer);
  EXPECT_EQ(SolveByBeam(Dawdler(), budget).end, End::kNoAnswer);
  EXPECT_EQ(SolveByIda(Dawdler(), budget).end, End::kNoAnswer);
  EXPECT_THROW(SolveByAStar(Dawdler{std::numeric_limits<double>::quiet_NaN()}, budget),
               std::invalid_argument);
}

}  // namespace
}  // namespace shunt::search
