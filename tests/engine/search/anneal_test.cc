#include "engine/search/anneal.h"

#include <set>
#include <vector>

#include "gtest/gtest.h"
#include "tests/engine/search/pancakes.h"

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

TEST(AnnealPath, ReturnsAWayToTheGoalThatNeverRepeatsAPosition) {
  for (uint64_t seed = 1; seed <= 10; ++seed) {
    Pancakes pancakes = Pancakes::Shuffled(7, seed);
    Random random(seed);
    Budget budget({.work = 1'000'000});
    const auto path = AnnealPath(pancakes, {.hot = 1, .cold = 0.3}, random, budget);
    ASSERT_TRUE(path);
    std::set<std::vector<int>> seen = {pancakes.stack};
    for (const int flip : *path) {
      pancakes.Apply(flip);
      ASSERT_TRUE(seen.insert(pancakes.stack).second);
    }
    EXPECT_TRUE(pancakes.IsGoal());
  }
}

}  // namespace
}  // namespace shunt::search
