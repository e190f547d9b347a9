#include "tools/lab/tuning/surrogate.h"

#include <cmath>
#include <vector>

#include "engine/search/random.h"
#include "gtest/gtest.h"

namespace shunt::lab {
namespace {

// Noisy trials of a bowl whose bottom is at x = 0.7, whatever y is.
Surrogate FittedToABowl(uint64_t seed) {
  search::Random random(seed);
  std::vector<Surrogate::Trial> trials;
  for (int trial = 0; trial < 60; ++trial) {
    const Point point = {random.Unit(), 0.5 * random.Unit()};
    trials.push_back({point, std::pow(point[0] - 0.7, 2) + 0.02 * random.Unit(), 4});
  }
  Surrogate model(2);
  for (int round = 0; round < 3; ++round) model.Fit(trials);
  return model;
}

TEST(Surrogate, FindsTheBottomOfANoisyBowl) {
  for (uint64_t seed = 1; seed <= 5; ++seed) {
    const Surrogate model = FittedToABowl(seed);
    double bottom = 0;
    for (int step = 1; step <= 100; ++step) {
      if (model.At({step / 100.0, 0.2}).mean < model.At({bottom, 0.2}).mean) bottom = step / 100.0;
    }
    EXPECT_NEAR(bottom, 0.7, 0.06) << seed;
  }
}

TEST(Surrogate, IsLeastSureWhereNothingWasTriedUntilATrialIsPretendedThere) {
  Surrogate model = FittedToABowl(1);
  const Surrogate::Guess far = model.At({0.5, 1});
  EXPECT_GT(far.deviation, 1.5 * model.At({0.5, 0.25}).deviation);
  model.Pretend({0.5, 1}, 100);
  EXPECT_LT(model.At({0.5, 1}).deviation, far.deviation / 2);
  EXPECT_NEAR(model.At({0.5, 1}).mean, far.mean, 1e-9);
}

}  // namespace
}  // namespace shunt::lab
