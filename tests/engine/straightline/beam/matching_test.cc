#include "engine/straightline/beam/matching.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "engine/search/random.h"
#include "gtest/gtest.h"
#include "tests/engine/straightline/random_games.h"

namespace shunt::straightline {
namespace {

// The cheapest way to give each place a piece, over all orders of the pieces.
int SlowCost(const Target& target, int slot, std::vector<Cell> pieces) {
  std::sort(pieces.begin(), pieces.end());
  int least = std::numeric_limits<int>::max();
  do {
    int cost = 0;
    for (int place = 0; place < target.places(); ++place)
      cost += target.DistancesAfter(slot, pieces[place])[place];
    least = std::min(least, cost);
  } while (std::next_permutation(pieces.begin(), pieces.end()));
  return least;
}

TEST(Matching, CostsTheLeastAndBracketsWhatEachStepSaves) {
  search::Random random(1);
  int exact_savings = 0;
  for (uint64_t seed = 1; seed <= 30; ++seed) {
    const Puzzle puzzle = Generate({.size = 4, .colours = 3}, seed);
    const Script script(puzzle);
    const Target target(script, {static_cast<int8_t>(seed % 10), 1}, std::vector<Price>(9, 10));
    const Matching matching(target, 2, PiecesAfterRandomPlay(script, 1, 2, random));
    const std::vector<Cell> cells(matching.cells().begin(), matching.cells().end());
    const int cost = SlowCost(target, 2, cells);
    ASSERT_EQ(matching.spare(), 6 * 10 - cost) << seed;
    for (int piece = 0; piece < std::ssize(cells); ++piece) {
      std::vector<Cell> moved = cells;
      moved[piece] =
          static_cast<Cell>(cells[piece] + random.Pick(script.grid().Offsets(Step::kEither)));
      if (!script.grid().Contains(moved[piece])) continue;
      const int saved = cost - SlowCost(target, 2, moved);
      const Matching::Saving saving = matching.SavingIfMoved(piece, moved[piece]);
      ASSERT_LE(saving.at_least, saved) << seed;
      ASSERT_GE(saving.at_most, saved) << seed;
      exact_savings += saved > 0 && saving.at_least == saving.at_most ? 1 : 0;
    }
  }
  EXPECT_GT(exact_savings, 5);
}

}  // namespace
}  // namespace shunt::straightline
