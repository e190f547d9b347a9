#include "engine/search/beam.h"

#include "gtest/gtest.h"
#include "tests/engine/search/pancakes.h"

namespace shunt::search {
namespace {

std::optional<std::vector<int>> Search(const Pancakes& start, const BeamOptions& options,
                                       const Limits& limits = {}) {
  Budget budget(limits);
  return BeamSearch(start, options, budget);
}

// There are only 120 stacks, but far more paths: duplicates would crowd the optimum out.
TEST(BeamSearch, IsExactWhenEveryDistinctPositionFits) {
  for (const auto& [stack, flips] : FlipsToSort(5)) {
    const auto path = Search({stack}, {.width = 120});
    ASSERT_TRUE(path);
    EXPECT_EQ(path->size(), flips);
    EXPECT_TRUE(Pancakes{stack}.IsSortedBy(*path));
  }
}

TEST(BeamSearch, ExpandsEachDistinctPositionOfALayerOnce) {
  Budget budget;
  EXPECT_FALSE(BeamSearch(Pancakes{{1, 3, 5, 0, 2, 4}}, {.width = 5000, .max_depth = 4}, budget));
  EXPECT_LT(budget.work(), 1 + 5 + 25 + 125);
}

TEST(BeamSearch, GivesTheSameAnswerOnAnyNumberOfThreads) {
  for (const int width : {3, 70, 2500}) {
    const Pancakes start = Pancakes::Shuffled(12, width);
    const auto alone = Search(start, {.width = width, .max_depth = 200});
    ASSERT_TRUE(alone);
    EXPECT_TRUE(start.IsSortedBy(*alone));
    EXPECT_EQ(Search(start, {.width = width, .threads = 2}), alone);
  }
}

TEST(BeamSearch, TakesTheNearestOfSeveralStarts) {
  const std::vector<Pancakes> starts = {Pancakes::Shuffled(9, 1), {{2, 1, 0, 3}}};
  Workers workers(1);
  Budget budget;
  EXPECT_EQ(BeamSearch(starts, {}, workers, budget), std::vector{3});
}

TEST(BeamSearch, GivesUpAtEachOfItsLimits) {
  const Pancakes start = Pancakes::Shuffled(12, 1);
  const std::atomic<bool> cancelled = true;
  EXPECT_FALSE(Search(start, {.max_depth = 3}));
  EXPECT_FALSE(Search(start, {.history_bytes = 100}));
  EXPECT_FALSE(Search(start, {}, {.work = 20}));
  EXPECT_FALSE(Search(start, {}, {.cancelled = &cancelled}));
}

}  // namespace
}  // namespace shunt::search
