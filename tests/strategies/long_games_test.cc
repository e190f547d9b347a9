// Straight Line's searches look 1,000 moves ahead. These are games and starts on both sides of
// that.

#include "absl/strings/str_cat.h"
#include "engine/straightline/generator.h"
#include "engine/straightline/verifier.h"
#include "gmock/gmock.h"
#include "strategies/straightline/catalogue.h"
#include "tests/support/puzzles.h"

namespace shunt::straightline {
namespace {

// Diagonal swaps change nothing on a checkerboard, and then two straight ones win.
std::string CheckerboardWonIn(int moves, int turns_to_spare) {
  std::string game = "0101\n1010\n0101\n1010\n";
  for (int wait = 2; wait < moves; ++wait) game += "1D 0011\n";
  for (int turn = -2; turn < turns_to_spare; ++turn) game += "1L 0011\n";
  return game;
}

TEST(LongGames, AWinOnTheThousandthMoveIsFound) {
  for (const std::string spec : {"auto", "ida", "ida:goal_tries=0", "beam:width=2", "greedy"}) {
    // With more work the beam would only look again for a shorter win after each of its moves.
    const int64_t work = spec.starts_with("beam") ? 20'000 : 100'000'000;
    const games::Solution solution = test::Solve(CheckerboardWonIn(1000, 5), spec, {.work = work});
    EXPECT_GE(solution.lower_bound, spec.starts_with("beam") || spec == "greedy" ? 999 : 1000)
        << spec;
    EXPECT_EQ(solution.moves, 1000) << spec;
  }
}

TEST(LongGames, ALaterWinIsNeitherFoundNorDeniedAndTheSearchEnds) {
  for (const int moves : {1001, 1003, 5000}) {
    for (const char* spec : {"auto", "ida", "beam", "greedy"}) {
      const games::Solution solution = test::Solve(CheckerboardWonIn(moves, 0), spec);
      EXPECT_EQ(solution.status, games::Status::kNotFound) << spec << moves;
      EXPECT_THAT(solution.message, testing::HasSubstr("1000 moves")) << spec << moves;
      EXPECT_LE(solution.lower_bound, moves);
    }
  }
}

// The game, behind turns that change nothing, and an answer that waits through those.
std::pair<Puzzle, Plan> WithWaits(Puzzle puzzle, Plan plan, int moves) {
  const Swap there_and_back{Square::At(0, 0), Square::At(1, 0)};
  const size_t waits = moves - plan.size();
  puzzle.turns.insert(puzzle.turns.begin(), waits, {{1, Step::kLateral}, {there_and_back}});
  plan.insert(plan.begin(), waits, there_and_back);
  return {puzzle, plan};
}

TEST(LongGames, AStartOfAnyLengthIsShortened) {
  const Puzzle game = Generate({.size = 12, .colours = 6}, 1);
  search::Budget unlimited;
  const Plan shortest = kAuto.solve(game, {}, {}, {unlimited}).plan.value();
  for (const int moves : {1000, 1001, 1002, 1005, 30'000}) {
    const auto [puzzle, start] = WithWaits(game, shortest, moves);
    ASSERT_EQ(Verify(puzzle, start).status(), absl::OkStatus());
    for (const Strategy* strategy : {&kAuto, &kIda, &kBeam}) {
      for (const int64_t work : {2, 60, 100'000}) {
        SCOPED_TRACE(absl::StrCat(strategy->name, " ", moves, " ", work));
        search::Budget budget({.work = work});
        const Outcome outcome = strategy->solve(puzzle, {.plan = start}, {}, {budget});
        ASSERT_EQ(Verify(puzzle, outcome.plan.value()).status(), absl::OkStatus());
        EXPECT_LE(outcome.plan->size(), work < 100'000 ? moves : 30);
        EXPECT_LE(outcome.lower_bound, outcome.plan->size());
      }
    }
  }
}

}  // namespace
}  // namespace shunt::straightline
