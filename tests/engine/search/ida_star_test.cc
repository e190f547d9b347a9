#include "engine/search/ida_star.h"

#include <cmath>

#include "gmock/gmock.h"
#include "tests/engine/search/graphs.h"
#include "tests/engine/search/pancakes.h"

namespace shunt::search {
namespace {

auto Deepened(const auto& start, const IdaOptions& options = {}, const Limits& limits = {}) {
  Budget budget(limits);
  return SolveByIda(start, budget, options);
}

TEST(SolveByIda, AgreesWithBreadthFirstSearchOnEveryStackOfSix) {
  for (const auto& [stack, flips] : FlipsToSort(6)) {
    for (const size_t table_bytes : {0, 4096}) {
      const auto result = Deepened(Pancakes{stack}, {.table_bytes = table_bytes});
      ASSERT_EQ(result.end, End::kOptimal);
      ASSERT_EQ(result.bound, flips);
      ASSERT_EQ(result.answer.value().size(), flips);
      ASSERT_TRUE(Pancakes{stack}.IsSortedBy(*result.answer));
    }
  }
}

TEST(SolveByIda, ThreadsFindTheAnswerThatOneThreadFinds) {
  for (uint64_t seed = 1; seed <= 12; ++seed) {
    const Pancakes start = Pancakes::Shuffled(13, seed);
    const std::vector<int> alone = Deepened(start).answer.value();
    for (const int64_t quota : {1, 7, 50}) {
      const IdaOptions shared{.threads = 2, .nodes_before_split = quota, .table_bytes = 1 << 16};
      EXPECT_EQ(Deepened(start, shared).answer, alone) << seed << " " << quota;
    }
  }
}

struct BlindPancakes : Pancakes {
  static int Bound() { return 0; }
  // A key may be a reference.
  [[nodiscard]] const std::vector<int>& Key() const { return stack; }
};

TEST(SolveByIda, TheTableSavesWork) {
  const BlindPancakes start{{{1, 3, 5, 0, 2, 4}}};
  const auto plain = Deepened(start);
  const auto with_table = Deepened(start, {.table_bytes = 1 << 20});
  EXPECT_EQ(with_table.value, plain.value);
  EXPECT_LT(2 * with_table.statistics.work, plain.statistics.work);
}

TEST(SolveByIda, StopsAtTheWorkLimitWithAValidBound) {
  const Pancakes start = Pancakes::Shuffled(14, 3);
  const auto result = Deepened(start, {}, {.work = 5});
  EXPECT_EQ(result.end, End::kOutOfBudget);
  EXPECT_EQ(result.statistics.work, 5);
  EXPECT_LE(result.bound.value(), Deepened(start).value);
}

TEST(SolveByIda, RespectsBothSidesOfTheGreatestCost) {
  const Pancakes start = Pancakes::Shuffled(8, 5);
  const auto cost = static_cast<int>(Deepened(start).value);
  EXPECT_EQ(Deepened(start, {.max_cost = cost}).end, End::kOptimal);
  EXPECT_EQ(Deepened(start, {.max_cost = cost - 1}).end, End::kAtLimit);
}

TEST(SolveByIda, ProvesTheCheapestPathOrThatAFiniteTreeHasNone) {
  for (uint64_t seed = 1; seed <= 30; ++seed) {
    const auto graph = Graph<int>::Made(15, /*cyclic=*/false, seed);
    const std::optional<int> truth = graph.Distances()[0];
    const auto result = Deepened(FullTraveller<int>{{&graph}});
    ASSERT_EQ(result.end, truth ? End::kOptimal : End::kNoAnswer) << seed;
    ASSERT_EQ(result.bound, truth) << seed;
  }
}

// Each step's cost has its own irrational part, so no two paths cost the same.
Graph<double> WithDistinctCosts(int nodes, uint64_t seed) {
  auto graph = Graph<double>::Made(nodes, /*cyclic=*/false, seed);
  graph.goal = nodes - 1;
  Random random(seed);
  for (auto& edges : graph.edges) {
    for (auto& edge : edges) edge.weight = 1 + random.Unit();
  }
  return graph;
}

int64_t CountPaths(const Graph<double>& graph, int node, double allowance) {
  int64_t paths = 1;
  for (const auto& edge : graph.edges[node])
    paths += edge.weight <= allowance ? CountPaths(graph, edge.to, allowance - edge.weight) : 0;
  return paths;
}

// Adding one path with each iteration would take half the square of their number.
TEST(SolveByIda, RealCostsTakeWorkInProportionToThePathsThatMustBeSearched) {
  for (uint64_t seed = 1; seed <= 6; ++seed) {
    const auto graph = WithDistinctCosts(30, seed);
    const double truth = graph.Distances()[0].value();
    const FullTraveller<double> start{{&graph}};
    const int64_t paths = CountPaths(graph, 0, truth);
    ASSERT_GT(paths, 1000);
    const auto result = Deepened(start, {}, {.work = 40 * paths});
    ASSERT_EQ(result.end, End::kOptimal) << seed;
    EXPECT_NEAR(result.value, truth, 1e-9);
    EXPECT_EQ(Deepened(start, {.threads = 2, .nodes_before_split = 99}).answer, result.answer);
  }
}

TEST(SolveByIda, KeepsAnAnswerThatItHasFoundWhenTheBudgetEnds) {
  int unproved = 0;
  for (uint64_t seed = 1; seed <= 6; ++seed) {
    const auto graph = WithDistinctCosts(30, seed);
    const FullTraveller<double> start{{&graph}};
    const auto result = Deepened(start, {}, {.work = Deepened(start).statistics.work - 1});
    ASSERT_EQ(result.end, End::kOutOfBudget);
    if (!result.answer) continue;
    ++unproved;
    EXPECT_NEAR(graph.LengthOf(*result.answer).value(), result.value, 1e-9);
  }
  EXPECT_GT(unproved, 0);
}

// Turning round is free, and each step costs 1.
struct Robot {
  using Move = bool;
  static void ForEachMove(auto visit) {
    visit(true);
    visit(false);
  }
  void Apply(bool turns) { turns ? facing = -facing : place += facing; }
  void Undo(bool turns) { turns ? facing = -facing : place -= facing; }
  static int Cost(bool turns) { return turns ? 0 : 1; }
  [[nodiscard]] bool IsGoal() const { return place == 3; }

  int place = 0;
  int facing = -1;
};

struct KeyedRobot : Robot {
  [[nodiscard]] std::pair<int, int> Key() const { return {place, facing}; }
};

TEST(SolveByIda, LeavesAFreeCycleIfItCanSeeItAndOtherwiseNamesIt) {
  EXPECT_EQ(Deepened(KeyedRobot()).value, 3);
  for (const int threads : {1, 2}) {
    const IdaOptions options{.threads = threads, .nodes_before_split = 100'000};
    EXPECT_THAT([&] { Deepened(Robot(), options); },
                testing::ThrowsMessage<std::length_error>(testing::HasSubstr("cycle")));
  }
}

// Climbs towards 7 in steps of 1 or 3. It is small and trivially copyable, but its height is kept
// elsewhere.
struct SharedStairs {
  using Move = int;
  void ForEachMove(auto visit) const {
    for (const int step : {1, 3}) {
      if (*height + step <= 9) visit(step);
    }
  }
  void Apply(int step) const { *height += step; }
  void Undo(int step) const { *height -= step; }
  [[nodiscard]] bool IsGoal() const { return *height == 7; }

  int* height;
};

TEST(SolveByIda, UndoesMovesOnABoardThatASmallStatePointsTo) {
  int height = 0;
  EXPECT_EQ(Deepened(SharedStairs{&height}).answer, (std::vector{1, 3, 3}));
  EXPECT_EQ(height, 0);
}

struct Listening : SharedStairs {
  [[nodiscard]] bool SetBound(int bound) const {
    bounds->push_back(bound);
    return bound <= last_bound;
  }
  std::vector<int>* bounds;
  int last_bound;
};

TEST(SolveByIda, AnnouncesEachBoundUntilTheProblemSaysThatThereIsNoAnswer) {
  int height = 0;
  std::vector<int> bounds;
  EXPECT_EQ(Deepened(Listening{{&height}, &bounds, 9}, {.min_cost = 1}).value, 3);
  EXPECT_EQ(bounds, (std::vector{1, 2, 3}));
  EXPECT_EQ(Deepened(Listening{{&height}, &bounds, 2}).end, End::kNoAnswer);
}

}  // namespace
}  // namespace shunt::search
