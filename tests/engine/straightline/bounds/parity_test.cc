#include "engine/straightline/bounds/parity.h"

#include "gtest/gtest.h"
#include "io/straightline/input.h"
#include "tests/engine/straightline/random_games.h"
#include "tests/support/brute_force.h"

namespace shunt::straightline {
namespace {

TEST(Parity, NeverClaimsMoreThanBruteForceAndOftenClaimsSomething) {
  int refuted = 0;
  int raised = 0;
  for (int seed = 1; seed <= 400; ++seed) {
    const Puzzle puzzle = seed % 4 == 0 ? SmallPuzzle(seed) : PatternedPuzzle(4, 3, seed);
    const Outcome claim = WithParityBound(puzzle, {});
    if (const std::optional<int> truth = test::FewestSwaps(puzzle)) {
      ASSERT_FALSE(claim.unsolvable) << FormatInput(puzzle);
      ASSERT_LE(claim.lower_bound, *truth) << FormatInput(puzzle);
    }
    refuted += claim.unsolvable ? 1 : 0;
    raised += claim.lower_bound > 1 ? 1 : 0;
  }
  EXPECT_GT(refuted, 3);
  EXPECT_GT(raised, 3);
}

}  // namespace
}  // namespace shunt::straightline
