#include "engine/search/ida_star.h"

#include "gtest/gtest.h"
#include "tests/engine/search/graphs.h"
#include "tests/engine/search/pancakes.h"

namespace shunt::search {
namespace {

IdaResult<int> Deepened(const Pancakes& start, const IdaOptions& options,
                        const Limits& limits = {}) {
  Budget budget(limits);
  return IdaStar(start, options, budget);
}

TEST(IdaStar, AgreesWithBreadthFirstSearchOnEveryStackOfSix) {
  for (const auto& [stack, flips] : FlipsToSort(6)) {
    for (const size_t table_bytes : {0, 4096}) {
      const auto result = Deepened({stack}, {.table_bytes = table_bytes});
      ASSERT_EQ(result.end, IdaEnd::kOptimal);
      EXPECT_EQ(result.lower_bound, flips);
      EXPECT_EQ(result.moves.size(), flips);
      EXPECT_TRUE(Pancakes{stack}.IsSortedBy(result.moves));
    }
  }
}

TEST(IdaStar, ThreadsFindTheAnswerThatOneThreadFinds) {
  for (uint64_t seed = 1; seed <= 12; ++seed) {
    const Pancakes start = Pancakes::Shuffled(13, seed);
    const std::vector<int> alone = Deepened(start, {}).moves;
    for (const int64_t quota : {1, 7, 50}) {
      const IdaOptions shared{.threads = 2, .nodes_before_split = quota, .table_bytes = 1 << 16};
      EXPECT_EQ(Deepened(start, shared).moves, alone) << seed << " " << quota;
    }
  }
}

struct BlindPancakes : Pancakes {
  static int Estimate() { return 0; }
};

TEST(IdaStar, TheTableSavesWork) {
  const BlindPancakes start{{{1, 3, 5, 0, 2, 4}}};
  Budget plain;
  Budget with_table;
  EXPECT_EQ(IdaStar(start, {}, plain).lower_bound,
            IdaStar(start, {.table_bytes = 1 << 20}, with_table).lower_bound);
  EXPECT_LT(2 * with_table.work(), plain.work());
}

TEST(IdaStar, StopsAtTheWorkLimitWithAValidBound) {
  const Pancakes start = Pancakes::Shuffled(14, 3);
  Budget budget({.work = 5});
  const auto result = IdaStar(start, {}, budget);
  EXPECT_EQ(result.end, IdaEnd::kOutOfBudget);
  EXPECT_EQ(budget.work(), 5);
  EXPECT_LE(result.lower_bound, Deepened(start, {}).lower_bound);
}

TEST(IdaStar, RespectsBothSidesOfTheGreatestCost) {
  const Pancakes start = Pancakes::Shuffled(8, 5);
  const int cost = Deepened(start, {}).lower_bound;
  EXPECT_EQ(Deepened(start, {.max_cost = cost}).end, IdaEnd::kOptimal);
  EXPECT_EQ(Deepened(start, {.max_cost = cost - 1}).end, IdaEnd::kOverMaxCost);
}

// Climbs towards `top` in steps of 1 or 3, which cost 2 and 5, and cannot pass `ceiling`.
struct Stairs {
  using Move = int;
  void ForEachMove(auto visit) const {
    for (const int step : {1, 3}) {
      if (height + step <= ceiling) visit(step);
    }
  }
  void Apply(int step) { height += step; }
  void Undo(int step) { height -= step; }
  static int Cost(int step) { return step == 1 ? 2 : 5; }
  static int Estimate() { return 0; }
  [[nodiscard]] bool IsGoal() const { return height == top; }

  int top;
  int ceiling;
  int height = 0;
};

TEST(IdaStar, CountsTheCostOfMoves) {
  Budget budget;
  EXPECT_EQ(IdaStar(Stairs{7, 9}, {}, budget).lower_bound, 5 + 5 + 2);
}

TEST(IdaStar, ProvesThatAFiniteTreeHasNoAnswer) {
  Budget budget;
  EXPECT_EQ(IdaStar(Stairs{7, 6}, {}, budget).end, IdaEnd::kNoAnswer);
}

template <typename Weight>
void ExpectIdaToFindCheapestPaths(Weight unit) {
  for (uint64_t seed = 1; seed <= 30; ++seed) {
    // With cycles and no goal, no iteration would be the last.
    auto graph = Graph<Weight>::Made(seed % 2 == 0 ? 15 : 6, /*cyclic=*/seed % 2 != 0, seed, unit);
    const std::optional<Weight> truth = graph.Distances()[0];
    if (!truth && seed % 2 != 0) continue;
    for (const IdaOptions& options :
         {IdaOptions{},
          {.table_bytes = 1 << 12},
          {.threads = 2, .nodes_before_split = 40, .table_bytes = 1 << 12}}) {
      Budget budget;
      const auto result = SolveByIda(FullTraveller<Weight>{{&graph}}, budget, options);
      ASSERT_EQ(result.end, truth ? End::kOptimal : End::kNoAnswer) << seed;
      ASSERT_NEAR(result.value, truth.value_or(0), 1e-9) << seed;
      ASSERT_TRUE(!truth || graph.LengthOf(result.answer.value()) == result.value) << seed;
    }
  }
}

TEST(SolveByIda, AgreesWithBellmanFordOnWeightedGraphsWithTranspositions) {
  ExpectIdaToFindCheapestPaths<int>(1);
  ExpectIdaToFindCheapestPaths<double>(0.1);
  // Raising the bound by 1 after each hit in the table would never end.
  ExpectIdaToFindCheapestPaths<int64_t>(1'000'000'000'000);
}

struct Guessing : FullTraveller<int> {
  static int Estimate() { return 1000; }
  static int Bound() { return 0; }
};

TEST(SolveByIda, TrustsABoundOverAnEstimate) {
  const auto graph = Graph<int>::Made(20, /*cyclic=*/false, 2);
  Budget budget;
  EXPECT_EQ(SolveByIda(Guessing{{{&graph}}}, budget).value, graph.Distances()[0]);
}

// Small and trivially copyable, but its height is kept elsewhere.
struct SharedStairs {
  using Move = int;
  void ForEachMove(auto visit) const {
    for (const int step : {1, 3}) {
      if (*height + step <= 9) visit(step);
    }
  }
  void Apply(int step) const { *height += step; }
  void Undo(int step) const { *height -= step; }
  static int Estimate() { return 0; }
  [[nodiscard]] bool IsGoal() const { return *height == 7; }

  int* height;
};

TEST(IdaStar, UndoesMovesOnABoardThatASmallStatePointsTo) {
  int height = 0;
  Budget budget;
  EXPECT_EQ(IdaStar(SharedStairs{&height}, {}, budget).moves, (std::vector{1, 3, 3}));
  EXPECT_EQ(height, 0);
}

struct Listening : Stairs {
  void SetBound(int bound) const { *last_bound = bound; }
  int* last_bound;
};

TEST(IdaStar, CallsASetBoundThatReturnsNothing) {
  int last_bound = 0;
  Budget budget;
  IdaStar(Listening{{7, 9}, &last_bound}, {}, budget);
  EXPECT_EQ(last_bound, 12);
}

}  // namespace
}  // namespace shunt::search
