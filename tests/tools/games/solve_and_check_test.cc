#include "tools/games/solve_and_check.h"

#include "engine/outcome.h"
#include "gmock/gmock.h"

namespace shunt::games {
namespace {

using Claim = shunt::Outcome<int>;
using Parrot = strategies::StrategyFor<Claim, Claim>;

// The puzzle is the outcome that the strategy will claim, whatever is known.
Solution Check(const Claim& claim, const Claim& known = {}) {
  const Parrot parrot{
      {"parrot"},
      // NOLINTNEXTLINE(performance-unnecessary-value-param): every strategy has this signature.
      [](const Claim& puzzle, Claim /*known*/, const auto&, const auto&) { return puzzle; }};
  search::Budget budget;
  return SolveAndCheck<Parrot>(claim, known, {&parrot}, {budget}, search::Clock::now(),
                               [](const auto& /*plan*/) { return std::string("answer"); });
}

TEST(SolveAndCheck, RefusesAProofThatAnAnswerRefutes) {
  const std::vector<int> three(3);
  EXPECT_EQ(Check({three, 2}).status, Status::kFeasible);
  EXPECT_EQ(Check({three, 3}).status, Status::kOptimal);
  for (const Solution& solution : {Check({three, 4}), Check({.lower_bound = 4}, {three}),
                                   Check({.unsolvable = true}, {three})}) {
    EXPECT_EQ(solution.status, Status::kError);
    EXPECT_THAT(solution.message, testing::HasSubstr("3 moves refutes"));
    EXPECT_EQ(solution.answer, "");
  }
}

TEST(SolveAndCheck, GivesTheStartBackIfTheStrategyDoesWorse) {
  EXPECT_EQ(Check({std::vector<int>(5)}, {std::vector<int>(3)}).moves, 3);
  EXPECT_EQ(Check({std::vector<int>(2)}, {std::vector<int>(3)}).moves, 2);
}

}  // namespace
}  // namespace shunt::games
