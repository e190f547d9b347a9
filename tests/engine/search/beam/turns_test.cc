// Moves that take several turns. The mixes check their proofs.

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "engine/search/beam.h"
#include "gmock/gmock.h"

namespace shunt::search {
namespace {

// A job of so many days pays a random wage for each. `kPadding` decides whether it is walked.
template <size_t kPadding>
struct Freelancer {
  using Move = int;
  void ForEachMove(auto visit) const {
    for (int days = shortest; days < shortest + 4; ++days) visit(days);
  }
  void Apply(int days) { EXPECT_LE(day += days, last_day); }
  void Undo(int days) { day -= days; }
  static int Turns(int days) { return days; }
  [[nodiscard]] int Score(int days) const {
    return days * static_cast<int>(Mix(day * 8 + days) % 50);
  }

  int shortest = 1;
  int last_day = 2000;
  int day = 0;
  std::array<char, kPadding> padding{};
};

template <size_t kPadding>
void ExpectWidthOneToFindTheOptimum() {
  // The day is all that matters, so the best way to each day is all that a beam needs to keep.
  constexpr int kDays = 200;
  std::vector<int> most(kDays + 1);
  for (Freelancer<kPadding> one; one.day < kDays; ++one.day) {
    one.ForEachMove([&](int days) {
      if (one.day + days <= kDays)
        most[one.day + days] = std::max(most[one.day + days], most[one.day] + one.Score(days));
    });
  }
  Budget budget;
  const auto result = SolveByBeam(Freelancer<kPadding>(), budget, {.turns = kDays, .width = 1});
  EXPECT_EQ(result.value, most[kDays]);
  EXPECT_EQ(result.statistics.work, kDays);
  EXPECT_EQ(StateAfter(Freelancer<kPadding>(), result.answer.value()).day, kDays);
}

TEST(BeamTurns, MovesCompeteWithThoseThatEndOnTheSameTurn) {
  ExpectWidthOneToFindTheOptimum<1>();
  ExpectWidthOneToFindTheOptimum<100>();
}

TEST(BeamTurns, GreedyPlayStillAnswersWhenTheBudgetIsSpentAndCostsOnlyItsOwnMoves) {
  Budget budget({.work = 5});
  const auto result = SolveByBeam(Freelancer<100>(), budget, {.turns = 1000});
  EXPECT_EQ(StateAfter(Freelancer<100>(), result.answer.value()).day, 1000);
  EXPECT_EQ(result.statistics.work, 5 + std::ssize(*result.answer));
}

TEST(BeamTurns, NoMoveMayEndAfterTheLastTurnOrTakeTooFewOrTooMany) {
  Budget budget;
  EXPECT_EQ(SolveByBeam(Freelancer<1>{10, 19}, budget, {.turns = 19}).end, End::kNoAnswer);
  EXPECT_EQ(SolveByBeam(Freelancer<1>{997}, budget, {.turns = 2000}).end, End::kOptimal);
  for (const int shortest : {0, 998})
    EXPECT_THROW(SolveByBeam(Freelancer<1>{shortest}, budget, {.turns = 9}), std::invalid_argument);
}

}  // namespace
}  // namespace shunt::search
