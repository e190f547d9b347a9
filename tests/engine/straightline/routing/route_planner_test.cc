#include "engine/straightline/routing/route_planner.h"

#include "engine/straightline/exact/exact_search.h"
#include "engine/straightline/verifier.h"
#include "gtest/gtest.h"
#include "tests/engine/straightline/random_games.h"

namespace shunt::straightline {
namespace {

TEST(RoutePlanner, FindsAWinAndShortensItToAboutTheOptimum) {
  size_t shortened = 0;
  size_t fewest = 0;
  for (uint64_t seed = 1; seed <= 10; ++seed) {
    const Puzzle puzzle = Generate({.size = 12, .quadrants = true}, seed);
    const Script script(puzzle);
    const Refutations none;
    RoutePlanner planner(script, none, seed);
    search::Budget budget({.work = 5000});
    Outcome known;
    planner.FindAny(known, budget);
    const Plan first = known.plan.value();
    EXPECT_EQ(Verify(puzzle, first).status(), absl::OkStatus());
    planner.Shorten(known, budget);
    EXPECT_EQ(Verify(puzzle, known.plan.value()).status(), absl::OkStatus());
    EXPECT_LE(known.plan.value().size(), first.size());
    shortened += known.plan.value().size();
    search::Budget ample;
    fewest += SearchExactly(script, {}, {}, ample).lower_bound;
  }
  EXPECT_LE(100 * shortened, 105 * fewest);
}

}  // namespace
}  // namespace shunt::straightline
