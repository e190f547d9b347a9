#include "tools/lab/statistics/statistics.h"

#include <array>
#include <cmath>
#include <functional>

#include "engine/search/random.h"
#include "gtest/gtest.h"

namespace shunt::lab {
namespace {

const std::vector<double> kSample = {0.012, -0.004, 0.031, 0.0,   0.018,
                                     0.007, -0.011, 0.026, 0.009, 0.015};

// From scipy.stats.t.interval and numpy.quantile.
TEST(Statistics, AgreeWithSciPy) {
  const Interval usual = PairedInterval(kSample, 0.05);
  EXPECT_NEAR(usual.mean - usual.half_width.value(), 0.000954312308, 1e-9);
  EXPECT_NEAR(usual.mean + usual.half_width.value(), 0.019645687692, 1e-9);
  EXPECT_EQ(usual.sign, 1);
  const Interval strict = PairedInterval(kSample, 0.05 / 3);
  EXPECT_NEAR(strict.mean - strict.half_width.value(), -0.001818490816, 1e-9);
  EXPECT_EQ(strict.sign, 0);
  EXPECT_DOUBLE_EQ(Quantile(kSample, 0.5), 0.0105);
  EXPECT_DOUBLE_EQ(Quantile(kSample, 0.95), 0.02875);
  EXPECT_DOUBLE_EQ(Quantile(kSample, 0.25), 0.00175);
}

TEST(Statistics, CopeWithAllTiesAllLossesAndASingleCase) {
  EXPECT_EQ(PairedInterval(std::vector(50, 0.0), 0.05).sign, 0);
  EXPECT_EQ(PairedInterval(std::vector(6, -1.0), 0.05).sign, -1);
  EXPECT_EQ(PairedInterval(std::vector(5, -1.0), 0.05).sign, 0);
  EXPECT_EQ(PairedInterval(std::array{-1.0}, 0.05).half_width, std::nullopt);
  EXPECT_EQ(PairedInterval({}, 0.05).sign, 0);
  EXPECT_EQ(Quantile({3}, 0.95), 3);
}

TEST(PairedInterval, HasNoWidthOfZero) {
  for (const double difference : {0.0, 0.5})
    EXPECT_EQ(PairedInterval(std::vector(9, difference), 0.05).half_width, std::nullopt);
}

// Twins' differences are as likely to have one sign as the other, so every choice of signs is
// tried.
TEST(PairedInterval, CallsTwinsDifferentNoMoreOftenThanItsRiskWhateverTheirValues) {
  search::Random random(1);
  for (int count = 2; count <= 10; ++count) {
    for (const double spread : {0.0, 0.01, 5.0}) {
      std::vector<double> differences(count);
      for (double& difference : differences) difference = 1 + spread * random.Unit();
      int claims = 0;
      for (int signs = 0; signs < 1 << count; ++signs) {
        for (int index = 0; index < count; ++index)
          differences[index] = std::copysign(differences[index], (signs >> index & 1) - 0.5);
        claims += std::abs(PairedInterval(differences, 0.05).sign);
      }
      EXPECT_LE(claims, 0.05 * (1 << count)) << count << " cases, spread " << spread;
      EXPECT_EQ(claims > 0, count > 5);
    }
  }
}

TEST(SequentialInterval, KeepsItsRiskHoweverOftenOneLooks) {
  search::Random random(1);
  const std::vector<std::function<double()>> draws = {
      [&] { return random.Unit() - random.Unit(); },
      [&] { return random.Chance(0.5) ? 1.0 : -1.0; },
      [&] { return random.Chance(0.9) ? 0.0 : random.Unit() - 0.5; },
      [&] { return std::pow(random.Unit(), 8) - std::pow(random.Unit(), 8); }};
  for (const auto& draw : draws) {
    int fooled = 0;
    for (int trial = 0; trial < 400; ++trial) {
      std::vector<double> differences;
      while (differences.size() < 100 && SequentialInterval(differences, 0.05).sign == 0)
        differences.push_back(draw());
      fooled += differences.size() < 100 ? 1 : 0;
    }
    EXPECT_LE(fooled, 0.06 * 400);
  }
}

TEST(SequentialInterval, SeesAClearLoserSoon) {
  search::Random random(1);
  std::vector<double> differences(20);
  for (double& difference : differences) difference = random.Unit() - 0.9;
  EXPECT_EQ(SequentialInterval(differences, 0.05).sign, -1);
  EXPECT_GT(SequentialInterval(differences, 0.05).half_width,
            PairedInterval(differences, 0.05).half_width);
}

}  // namespace
}  // namespace shunt::lab
