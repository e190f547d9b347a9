#include "engine/straightline/bounds/packing_lp.h"

#include <algorithm>
#include <vector>

#include "engine/search/random.h"
#include "gtest/gtest.h"

namespace shunt::straightline {
namespace {

// A feasible solution and feasible duals of the same value prove each other optimal.
TEST(PackingLp, EndsWithACertificateOfOptimality) {
  search::Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    PackingLp programme;
    programme.Clear();
    std::vector<double> spare(random.Between(2, 15));
    for (double& capacity : spare) programme.AddResource(capacity = random.Between(1, 4));
    std::vector<std::vector<int>> columns(random.Between(1, 30));
    for (std::vector<int>& column : columns) {
      column.resize(random.Between(1, 5));
      for (int& resource : column) resource = static_cast<int>(random.Below(spare.size()));
      programme.AddColumn(column);
      ASSERT_TRUE(programme.Maximise());
    }
    double dual_value = 0;
    for (int resource = 0; resource < std::ssize(spare); ++resource) {
      EXPECT_GT(programme.dual(resource), -1e-6);
      dual_value += spare[resource] * programme.dual(resource);
    }
    for (const std::vector<int>& column : columns) EXPECT_LT(programme.Gain(column), 1e-6);
    double value = 0;
    programme.ForEachUsed([&](int column, double amount) {
      value += amount;
      for (const int resource : columns[column]) spare[resource] -= amount;
    });
    EXPECT_GT(*std::min_element(spare.begin(), spare.end()), -1e-3);
    EXPECT_NEAR(value, dual_value, 1e-3);
    EXPECT_NEAR(value, programme.total(), 1e-3);
  }
}

}  // namespace
}  // namespace shunt::straightline
