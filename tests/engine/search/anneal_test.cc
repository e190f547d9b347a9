#include "engine/search/anneal.h"

#include <vector>

#include "gtest/gtest.h"

namespace shunt::search {
namespace {

// Two states, of which the upper costs 1 more.
struct TwoLevels {
  void TryChange(Random& /*random*/, double allowance) {
    upper = !upper && allowance >= 1;
    visits += upper ? 1 : 0;
    allowances.push_back(allowance);
  }

  bool upper = false;
  int visits = 0;
  std::vector<double> allowances;
};

TEST(Anneal, VisitsStatesByBoltzmannsLaw) {
  TwoLevels state;
  Random random(1);
  Budget budget({.work = 100'000});
  Anneal(state, {.hot = 2, .cold = 2}, random, budget);
  EXPECT_NEAR(state.visits / 1e5, 1 / (1 + std::exp(0.5)), 0.01);
}

TEST(Anneal, CoolsGeometricallyOverTheBudget) {
  TwoLevels state;
  Random random(1);
  Budget budget({.work = 50'000});
  Anneal(state, {.hot = 100, .cold = 1, .changes_per_step = 2}, random, budget);
  ASSERT_EQ(state.allowances.size(), 100'000);
  for (const auto& [first, temperature] : {std::pair(0, 100.0), {49'500, 10.0}, {99'000, 1.0}}) {
    double mean = 0;
    for (int index = first; index < first + 1000; ++index) mean += state.allowances[index] / 1000;
    EXPECT_NEAR(mean / temperature, 1, 0.12) << first;
  }
}

struct Climber : TwoLevels {
  [[nodiscard]] bool IsGoal() const { return upper; }
};

TEST(Anneal, StopsAtAGoal) {
  Climber state;
  Random random(1);
  Budget budget;
  Anneal(state, {}, random, budget);
  EXPECT_EQ(state.visits, 1);
}

}  // namespace
}  // namespace shunt::search
