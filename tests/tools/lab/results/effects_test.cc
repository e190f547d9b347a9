#include "tools/lab/results/effects.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"

namespace shunt::lab {
namespace {

class Parameters : public testing::Test {
 protected:
  // Each case is harder than the last. A unit of `a` costs 10%, and one of `b` 50%.
  void Try(int a, int b, int first_case, int cases) {
    const std::string spec = absl::StrCat(a, " ", b);
    const int solver = results.NumberOf(
        io::SolverRecord{spec, spec, "", {{"a", absl::StrCat(a)}, {"b", absl::StrCat(b)}}}, {});
    for (int index = first_case; index < first_case + cases; ++index) {
      const std::string name = absl::StrCat(index);
      results.Add(solver, results.NumberOf({name, name}),
                  {.value = (100 + 70 * index) * std::pow(1.1, a) * std::pow(1.5, b)});
    }
  }

  Scoreboard Board() const {
    return {results, Selection::First(results.solvers().size(), results.cases().size())};
  }

  Results results;
};

TEST_F(Parameters, AnEffectIsFreeOfTheCasesAndTheOtherParametersEvenIfTheyGoTogether) {
  Try(0, 0, 0, 12);
  Try(1, 0, 0, 3);
  Try(1, 1, 3, 9);
  Try(2, 1, 6, 6);
  const Scoreboard board = Board();
  const Effects effects = EffectsOf(board, LevelsOf(board, {}));
  EXPECT_NEAR(effects.parameters[0].effects[1].change.value_or(0), 0.1, 0.01);
  EXPECT_NEAR(effects.parameters[0].effects[2].change.value_or(0), 0.21, 0.01);
  EXPECT_NEAR(effects.parameters[1].effects[1].change.value_or(0), 0.5, 0.01);
  EXPECT_NEAR(effects.pairs[0].changes[1][1].value_or(0), 0.65, 0.01);
  EXPECT_EQ(effects.pairs[0].changes[2][0], std::nullopt);
}

TEST_F(Parameters, ARangeIsCutEvenlyOnItsOwnScaleAndASpecialValueStandsApart) {
  for (int power = 0; power <= 10; ++power) Try(1 << power, power % 2, 0, 1);
  const std::vector<Levels> levels = LevelsOf(
      Board(), std::vector<Sweeping>{{"a", true, true, "20"}, {"b", false, false, "0", "all"}});
  const auto labelled = [](const char* label) {
    return testing::Field(&Levels::Level::label, label);
  };
  EXPECT_THAT(levels[0].levels,
              testing::ElementsAre(labelled("1 to 4"), labelled("8 to 16"), labelled("32 to 64"),
                                   labelled("128 to 256"), labelled("512 to 1024")));
  EXPECT_EQ(levels[0].of_defaults, 2);
  EXPECT_THAT(levels[1].levels, testing::ElementsAre(labelled("1"), labelled("0 (all)")));
}

}  // namespace
}  // namespace shunt::lab
