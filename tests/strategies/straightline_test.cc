#include "engine/straightline/generator.h"
#include "gmock/gmock.h"
#include "io/straightline/input.h"
#include "strategies/straightline/catalogue.h"
#include "tests/engine/straightline/random_games.h"
#include "tests/support/brute_force.h"
#include "tests/support/puzzles.h"

namespace shunt::straightline {
namespace {

using games::Status;
using test::Solve;

std::string Game(uint64_t seed, int size = 10, int colours = 4) {
  return FormatInput(Generate({.size = size, .colours = colours}, seed));
}

// Without the last line, which holds the time.
std::string MovesOf(const games::Solution& solution) {
  return solution.answer.substr(0, solution.answer.find("Win!"));
}

TEST(StraightLineStrategies, AllWinAndNoneBeatsTheOptimum) {
  for (uint64_t seed = 1; seed <= 10; ++seed) {
    const std::string game = Game(seed, seed % 2 == 0 ? 10 : 14);
    const games::Solution best = Solve(game, "ida");
    ASSERT_EQ(best.status, Status::kOptimal);
    EXPECT_EQ(Solve(game, "auto").moves, best.moves);
    EXPECT_EQ(Solve(game, "auto:first_try=0").moves, best.moves);
    for (const char* spec : {"greedy", "beam", "beam:width=1", "beam:width=4,horizon=2"}) {
      const games::Solution solution = Solve(game, spec);
      EXPECT_GE(solution.moves, best.moves) << spec << " " << solution.message;
      EXPECT_LE(solution.lower_bound, best.moves) << spec;
      EXPECT_EQ(test::FaultOf(game, solution.answer), "") << spec;
    }
  }
}

TEST(StraightLineStrategies, AllAgreeWithBruteForceOnPatternedGames) {
  int won_at_once = 0;
  for (int seed = 1; seed <= 200; ++seed) {
    const Puzzle puzzle = PatternedPuzzle(seed % 5 == 0 ? 5 : 4, 2 + seed % 2, seed);
    const std::string game = FormatInput(puzzle);
    const std::optional<int> truth = test::FewestSwaps(puzzle);
    const bool in_first_turn = truth && *truth <= puzzle.turns.front().roll.swaps;
    won_at_once += in_first_turn ? 1 : 0;
    SCOPED_TRACE(game);
    for (const std::string spec : {"auto", "auto:first_try=0", "ida", "ida:quick_positions=0",
                                   "beam", "beam:width=1,branch=1,horizon=1", "greedy"}) {
      SCOPED_TRACE(spec);
      const games::Solution solution = Solve(game, spec);
      if (spec.starts_with("auto") || spec.starts_with("ida")) {
        ASSERT_EQ(solution.status, truth ? Status::kOptimal : Status::kUnsolvable);
        ASSERT_EQ(solution.moves, truth);
      }
      ASSERT_NE(solution.status, Status::kError);
      ASSERT_TRUE(!truth ||
                  (solution.lower_bound <= truth && solution.status != Status::kUnsolvable));
      ASSERT_TRUE(!in_first_turn || solution.moves == truth);
    }
  }
  EXPECT_GT(won_at_once, 20);
}

TEST(StraightLineStrategies, LittleWorkSettlesPatternedGamesOfTheClassicSize) {
  for (int seed = 1; seed <= 60; ++seed) {
    const std::string game = FormatInput(PatternedPuzzle(10, 200, seed));
    EXPECT_THAT(Solve(game, "auto", {.work = 500'000}).status,
                testing::AnyOf(Status::kOptimal, Status::kUnsolvable))
        << game;
  }
}

TEST(StraightLineStrategies, LittleWorkAnswersALongGame) {
  const std::string game = FormatInput(Generate({.size = 32, .quadrants = true}, 1));
  const games::Solution solution = Solve(game, "auto", {.work = 5000});
  EXPECT_LT(solution.moves.value(), 160);
}

// They are called directly, since SolveAndCheck would hide a start that was lost.
TEST(StraightLineStrategies, NoneReturnsMoreThanItsStart) {
  const Puzzle puzzle = Generate({.size = 14, .colours = 7}, 3);
  const auto solve = [&](const Strategy& strategy, int64_t work, std::optional<Plan> start) {
    search::Budget budget({.work = work});
    return strategy.solve(puzzle, {std::move(start)}, {}, {budget}).plan;
  };
  const Plan best = solve(kIda, 1'000'000, {}).value();
  const Plan rough = solve(kGreedy, 1'000'000, {}).value();
  ASSERT_GT(rough.size(), best.size());
  for (const Strategy* strategy : {&kAuto, &kIda, &kBeam}) {
    SCOPED_TRACE(strategy->name);
    ASSERT_FALSE(solve(*strategy, 1, {})) << "the answer must come from the start";
    for (const int64_t work : {1, 300})
      EXPECT_EQ(solve(*strategy, work, best).value().size(), best.size());
    EXPECT_LT(solve(*strategy, 1'000'000, rough).value().size(), rough.size());
  }
}

TEST(StraightLineStrategies, TheBeamIsNeverLongerThanGreedyAndSometimesShorter) {
  int saved = 0;
  for (uint64_t seed = 1; seed <= 8; ++seed) {
    const std::string game = Game(seed, 10, 10);
    const int saving = Solve(game, "greedy").moves.value() - Solve(game, "beam").moves.value();
    EXPECT_GE(saving, 0);
    saved += saving;
  }
  EXPECT_GT(saved, 0);
}

TEST(StraightLineStrategies, AShortHorizonDoesNotReadLaterTurns) {
  Puzzle puzzle = Generate({.colours = 10}, 1);
  const auto first_turn = [&] {
    const std::string answer = Solve(FormatInput(puzzle), "beam:width=8,horizon=1").answer;
    return answer.substr(0, answer.find("\nI ", answer.find_first_of("LD")));
  };
  const std::string before = first_turn();
  ASSERT_THAT(before, testing::ContainsRegex("[LD] [0-9 ]+\n[0-9]{4}"));
  std::reverse(puzzle.turns.begin() + 1, puzzle.turns.end());
  EXPECT_EQ(first_turn(), before);
}

TEST(StraightLineStrategies, AWorkLimitRepeatsOnAnyNumberOfThreads) {
  const std::string game = Game(2, 20, 10);
  for (const char* spec : {"auto", "beam:width=16"}) {
    const games::Solution first = Solve(game, spec, {.work = 10'000});
    ASSERT_TRUE(first.moves) << spec;
    EXPECT_EQ(MovesOf(Solve(game, spec, {.work = 10'000}, 2)), MovesOf(first)) << spec;
  }
}

TEST(StraightLineStrategies, GivingUpIsNoClaimOfProof) {
  const games::Solution solution = Solve(Game(2, 20, 10), "ida", {.work = 10});
  EXPECT_EQ(solution.status, Status::kNotFound);
  EXPECT_GT(solution.lower_bound, 0);
}

}  // namespace
}  // namespace shunt::straightline
