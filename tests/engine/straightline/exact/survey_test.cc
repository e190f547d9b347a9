#include "engine/straightline/exact/survey.h"

#include "engine/straightline/exact/exact_search.h"
#include "gtest/gtest.h"
#include "tests/engine/straightline/random_games.h"
#include "tests/support/brute_force.h"

namespace shunt::straightline {
namespace {

TEST(Survey, AgreesWithBruteForceOnEveryGoalAndBoundsThemWhenCutShort) {
  int impossible = 0;
  for (uint64_t seed = 1; seed <= 40; ++seed) {
    Puzzle puzzle = seed % 3 == 0 ? PatternedPuzzle(4, 4, seed) : SmallPuzzle(seed);
    if (puzzle.board.size > 4) puzzle.turns.resize(std::min<size_t>(puzzle.turns.size(), 2));
    const Script script(puzzle);
    search::Budget ample({.work = 10'000'000});
    search::Budget scant({.work = 150});
    const auto goals = SurveyGoals(script, SearchExactly(script, {}, {}, ample), 1, ample);
    const auto bounds = SurveyGoals(script, {}, 1, scant);
    for (size_t index = 0; const GoalFacts& facts : goals) {
      SCOPED_TRACE(testing::Message() << seed << " " << index);
      const std::optional<int> truth = test::FewestSwaps(
          puzzle, Line::Numbered(facts.goal.line, puzzle.board.size), facts.goal.colour);
      ASSERT_EQ(facts.is_met ? std::optional(facts.lower_bound) : std::nullopt, truth);
      ASSERT_EQ(facts.is_impossible, !truth);
      ASSERT_LE(facts.estimate, truth.value_or(kMaxDeadline));
      ASSERT_LE(bounds[index++].lower_bound, truth.value_or(kMaxDeadline));
      impossible += truth ? 0 : 1;
    }
  }
  EXPECT_GT(impossible, 50);
}

}  // namespace
}  // namespace shunt::straightline
