#include "engine/straightline/exact/exact_search.h"

#include "engine/search/random.h"
#include "engine/straightline/beam/player.h"
#include "engine/straightline/exact/goal_pool.h"
#include "engine/straightline/exact/quick/quick_search.h"
#include "engine/straightline/generator.h"
#include "engine/straightline/model/script.h"
#include "engine/straightline/verifier.h"
#include "gtest/gtest.h"
#include "io/straightline/input.h"
#include "tests/engine/straightline/random_games.h"
#include "tests/support/brute_force.h"
#include "tests/support/puzzles.h"

namespace shunt::straightline {
namespace {

constexpr ExactOptions kPlain{.flow_interval = 1e9, .sleep_sets = false, .goal_tries = 0};

// The length of the verified plan, or nothing if there is proved to be none.
std::optional<int> Optimum(const Puzzle& puzzle, const ExactOptions& options = {}) {
  search::Budget budget;
  const Outcome outcome = SearchExactly(Script(puzzle), {}, options, budget);
  EXPECT_TRUE(outcome.settled());
  if (!outcome.plan) return std::nullopt;
  EXPECT_EQ(Verify(puzzle, *outcome.plan).status(), absl::OkStatus());
  return outcome.lower_bound;
}

std::optional<int> CheckedOptimum(const std::string& input) {
  const Puzzle puzzle = test::StraightLineOf(input);
  EXPECT_EQ(Optimum(puzzle), test::FewestSwaps(puzzle));
  EXPECT_EQ(Optimum(puzzle, kPlain), test::FewestSwaps(puzzle));
  return Optimum(puzzle);
}

TEST(ExactSearch, AgreesWithBruteForceWhateverItsOptions) {
  int lost = 0;
  for (uint64_t seed = 1; seed <= 400; ++seed) {
    const Puzzle puzzle = SmallPuzzle(seed);
    SCOPED_TRACE(FormatInput(puzzle));
    const std::optional<int> truth = test::FewestSwaps(puzzle);
    lost += truth ? 0 : 1;
    ASSERT_EQ(Optimum(puzzle), truth);
    search::Budget budget;
    const Outcome quick = SearchQuickly(puzzle, {}, kQuickPositions, budget);
    ASSERT_LE(quick.lower_bound, truth.value_or(kMaxDeadline));
    ASSERT_TRUE(!quick.plan || quick.lower_bound == truth);
    ASSERT_EQ(Optimum(puzzle, {.flow_interval = 0}), truth);
    ASSERT_EQ(Optimum(puzzle, kPlain), truth);
  }
  EXPECT_GT(lost, 10);
  EXPECT_LT(lost, 200);
}

TEST(ExactSearch, NoBoundOfAnySearchExceedsTheTrueDistance) {
  for (uint64_t seed = 1001; seed <= 1150; ++seed) {
    const Puzzle puzzle = SmallPuzzle(seed);
    const std::optional<int> truth = test::FewestSwaps(puzzle);
    search::Budget brief({.work = static_cast<int64_t>(seed % 9)});
    search::Budget ample;
    for (const Outcome& outcome :
         {SearchExactly(Script(puzzle), {}, {}, brief), PlayGreedily(Script(puzzle), ample),
          PlayByBeam(Script(puzzle), {}, {}, ample)}) {
      EXPECT_LE(outcome.lower_bound, truth.value_or(kMaxDeadline)) << seed;
      EXPECT_FALSE(outcome.unsolvable && truth) << seed;
      EXPECT_TRUE(!outcome.plan || Verify(puzzle, *outcome.plan).ok()) << seed;
    }
  }
}

TEST(ExactSearch, PruningAndThreadsLeaveTheOptimaOfLargerGamesAlone) {
  for (uint64_t seed = 1; seed <= 12; ++seed) {
    const Puzzle puzzle =
        seed % 2 == 0 ? Generate({.colours = 6}, seed) : Generate({.size = 12, .colours = 5}, seed);
    const std::optional<int> plain =
        Optimum(puzzle, {.flow_interval = 1e9, .sleep_sets = false, .goal_tries = 0});
    EXPECT_EQ(Optimum(puzzle), plain) << seed;
    EXPECT_EQ(Optimum(puzzle, {.flow_interval = 0}), plain) << seed;
    EXPECT_EQ(Optimum(puzzle, {.flow_interval = 1e9, .goal_tries = 0, .threads = 2}), plain)
        << seed;
  }
}

// These two stages may leave a game to the next, so each must be seen to settle most by itself.
void ExpectRightAndMostlySettled(const std::vector<Puzzle>& puzzles, auto stage) {
  size_t settled = 0;
  for (const Puzzle& puzzle : puzzles) {
    SCOPED_TRACE(FormatInput(puzzle));
    const std::optional<int> truth = Optimum(puzzle, {.goal_tries = 0});
    search::Budget budget;
    const Outcome outcome = stage(puzzle, budget);
    ASSERT_LE(outcome.lower_bound, truth.value_or(kMaxDeadline));
    ASSERT_TRUE(!outcome.plan || Verify(puzzle, *outcome.plan).ok());
    settled += outcome.settled() ? 1 : 0;
  }
  EXPECT_GT(settled, puzzles.size() * 8 / 10);
}

TEST(QuickSearch, AgreesWithTheFullSearchOnEverySize) {
  ExpectRightAndMostlySettled(VariedPuzzles(1500, 10),
                              [](const Puzzle& puzzle, search::Budget& budget) {
                                return SearchQuickly(puzzle, {}, 20'000, budget);
                              });
}

TEST(GoalPool, AgreesWithOneSearchOverAllGoals) {
  for (const int threads : {1, 2}) {
    ExpectRightAndMostlySettled(
        VariedPuzzles(150, 16), [threads](const Puzzle& puzzle, search::Budget& budget) {
          return SearchGoalByGoal(Script(puzzle), {}, {.threads = threads}, budget);
        });
  }
}

TEST(ExactSearch, WaitsForTheRollThatItNeeds) {
  EXPECT_EQ(CheckedOptimum("0001\n2340\n5267\n8923\n2D 0313\n1L 0313"), 3);
}

TEST(ExactSearch, WaitsWhenNoTwoNeighboursAreEqual) {
  EXPECT_EQ(CheckedOptimum("0001\n2340\n5678\n9234\n3D 0313\n1L 0313"), 4);
}

TEST(ExactSearch, LetsTheOpponentBringAPiece) {
  EXPECT_EQ(CheckedOptimum("0001\n2345\n6789\n2340\n1D 3332 3231\n1L 0313"), 2);
}

TEST(ExactSearch, MustBreakAndRefillALineThatIsAlreadyFull) {
  EXPECT_EQ(CheckedOptimum("0000\n1234\n5678\n9123\n3L 0313"), 2);
}

TEST(ExactSearch, ProvesThatTheTurnsRunOut) {
  EXPECT_EQ(CheckedOptimum("0001\n1230\n2312\n3123\n1D 0313"), std::nullopt);
  EXPECT_EQ(CheckedOptimum("0000\n0000\n0000\n0000\n4DL 0313"), std::nullopt);
}

}  // namespace
}  // namespace shunt::straightline
