#include "engine/search/beam.h"

#include "gtest/gtest.h"
#include "tests/engine/search/pancakes.h"

namespace shunt::search {
namespace {

std::optional<BeamPath<int>> Search(const std::vector<Pancakes>& starts, const BeamOptions& options,
                                    const Limits& limits = {}) {
  Budget budget(limits);
  return BeamSearchFromAny(starts, options, budget);
}

// There are only 120 stacks, but far more paths: duplicates would crowd the optimum out.
TEST(BeamSearch, IsExactWhenEveryDistinctPositionFits) {
  for (const auto& [stack, flips] : FlipsToSort(5)) {
    const auto path = Search({{stack}}, {.width = 120});
    ASSERT_TRUE(path);
    EXPECT_EQ(path->moves.size(), flips);
    EXPECT_TRUE(Pancakes{stack}.IsSortedBy(path->moves));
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
    const auto alone = Search({start}, {.width = width, .max_depth = 200});
    ASSERT_TRUE(alone);
    EXPECT_TRUE(start.IsSortedBy(alone->moves));
    EXPECT_EQ(Search({start}, {.width = width, .threads = 2}).value().moves, alone->moves);
  }
}

TEST(BeamSearch, NamesTheStartThatLedToTheGoal) {
  const auto path = Search({Pancakes::Shuffled(9, 1), {{2, 1, 0, 3}}}, {});
  ASSERT_TRUE(path);
  EXPECT_EQ(path->start, 1);
  EXPECT_EQ(path->moves, std::vector{3});
}

TEST(BeamSearch, GivesUpAtEachOfItsLimits) {
  const Pancakes start = Pancakes::Shuffled(12, 1);
  const std::atomic<bool> cancelled = true;
  EXPECT_FALSE(Search({start}, {.max_depth = 3}));
  EXPECT_FALSE(Search({start}, {.history_bytes = 100}));
  EXPECT_FALSE(Search({start}, {}, {.work = 20}));
  EXPECT_FALSE(Search({start}, {}, {.cancelled = &cancelled}));
}

}  // namespace
}  // namespace shunt::search
