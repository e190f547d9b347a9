#include "engine/search/random.h"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "gmock/gmock.h"

namespace shunt::search {
namespace {

TEST(Random, DrawsEvenlyFromARangeOfAnySize) {
  Random random(1);
  for (const int64_t third : {int64_t{3}, int64_t{1} << 30, int64_t{1} << 61}) {
    std::array<int, 3> by_size{};
    std::array<int, 3> by_remainder{};
    for (int draw = 0; draw < 9000; ++draw) {
      const int64_t number = random.Below(3 * third);
      ++by_size.at(number / third);
      ++by_remainder.at(number % 3);
    }
    const auto even = testing::Each(testing::AllOf(testing::Gt(2800), testing::Lt(3200)));
    EXPECT_THAT(by_size, even) << third;
    EXPECT_THAT(by_remainder, even) << third;
  }
}

TEST(Random, BetweenTakesTheWholeRangeOfItsType) {
  using Int = std::numeric_limits<int>;
  using Long = std::numeric_limits<int64_t>;
  Random random(1);
  int negative = 0;
  int64_t most = 0;
  for (int draw = 0; draw < 1000; ++draw) {
    negative += random.Between(Int::min(), Int::max()) < 0 ? 1 : 0;
    negative += random.Between(Long::min(), Long::max()) < 0 ? 1 : 0;
    most = std::max(most, random.Between(-5, int64_t{1'000'000'000'000}));
  }
  EXPECT_NEAR(negative, 1000, 100);
  EXPECT_NEAR(static_cast<double>(most), 0.99e12, 0.01e12);
}

TEST(Random, ServesTheStandardAlgorithms) {
  const std::vector<int> sorted = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  std::vector<int> shuffled = sorted;
  std::shuffle(shuffled.begin(), shuffled.end(), Random(1));
  EXPECT_NE(shuffled, sorted);
  EXPECT_THAT(shuffled, testing::UnorderedElementsAreArray(sorted));
}

}  // namespace
}  // namespace shunt::search
