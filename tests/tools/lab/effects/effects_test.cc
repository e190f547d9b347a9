#include "tools/lab/effects/effects.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "engine/search/random.h"
#include "gmock/gmock.h"
#include "tests/support/run_logs.h"

namespace shunt::lab {
namespace {

class Parameters : public testing::Test {
 protected:
  // Each case is harder than the last. A unit of `a` costs 10%, and one of `b` 50%.
  void Try(int a, int b, int first_case, int cases) {
    Try(a, b, first_case, cases, [&] { return std::pow(1.1, a) * std::pow(1.5, b); });
  }

  void Try(int a, int b, int first_case, int cases, absl::FunctionRef<double()> factor) {
    const std::string spec = absl::StrCat(a, " ", b);
    const int solver = results.NumberOf(
        io::SolverRecord{{spec}, spec, "", {{"a", absl::StrCat(a)}, {"b", absl::StrCat(b)}}}, {});
    for (int index = first_case; index < first_case + cases; ++index) {
      const std::string name = absl::StrCat(index);
      results.Add(solver, results.NumberOf({name, name}), {.value = (100 + 70 * index) * factor()});
    }
  }

  Scoreboard Board() const { return {results, test::AllOf(results)}; }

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

// As in a guided sweep: a parameter with a curved effect, one with none, and settings that get more
// cases the better they are. On a grid, all is noise.
TEST_F(Parameters, OneThatDoesNothingIsShownToDoSomethingNoMoreOftenThanTheRisk) {
  constexpr int kSweeps = 60;
  search::Random random(1);
  const auto try_setting = [&](int setting, bool on_grid) {
    if (on_grid)
      return Try(setting % 4, setting / 4, 0, 16, [&] { return 1 + 0.1 * random.Unit(); });
    const int a = random.Between(0, 99);
    const int b = random.Between(0, 99);
    const double loss = std::pow((a - 30) / 70.0, 2);
    return Try(a, b, 0, loss < 0.02 ? 16 : 8,
               [&] { return (1 + loss) * (1 + 0.002 * random.Unit()); });
  };
  const auto has_interval = [](const Effect& effect) { return effect.low.has_value(); };
  const auto is_clear = [](const Effect& effect) {
    return effect.low.value_or(0) > 0 || effect.high.value_or(0) < 0;
  };
  for (const bool on_grid : {false, true}) {
    const int settings = on_grid ? 16 : 40;
    int fooled = 0;
    int with_intervals = 0;
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      results = Results();
      for (int setting = 0; setting < settings; ++setting) try_setting(setting, on_grid);
      const Scoreboard board = Board();
      const std::vector<Effect> idle =
          EffectsOf(board,
                    LevelsOf(board, std::vector<io::SweptParameter>{{"a", true}, {"b", true}}))
              .parameters[1]
              .effects;
      with_intervals += static_cast<int>(std::ranges::any_of(idle, has_interval));
      fooled += static_cast<int>(std::ranges::any_of(idle, is_clear));
    }
    EXPECT_LE(fooled, kRisk * kSweeps) << on_grid;
    EXPECT_GT(with_intervals, 0.8 * kSweeps) << on_grid;
  }
}

TEST_F(Parameters, ARangeIsCutEvenlyOnItsOwnScaleAndASpecialValueStandsApart) {
  for (int power = 0; power <= 10; ++power) Try(1 << power, power % 2, 0, 1);
  const std::vector<Levels> levels = LevelsOf(
      Board(),
      std::vector<io::SweptParameter>{{"a", true, true, "20"}, {"b", false, false, "0", "all"}});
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
