#include "tools/lab/statistics.h"

#include <array>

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

}  // namespace
}  // namespace shunt::lab
