#include "engine/search/positions/visited.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <vector>

#include "gtest/gtest.h"

namespace shunt::search {
namespace {

template <size_t kResources>
struct Consumer {
  using Move = int;
  [[nodiscard]] int Hash() const { return key % 3; }
  [[nodiscard]] int Key() const { return key; }
  [[nodiscard]] std::array<int, kResources> UsedResources() const { return used; }

  int key = 0;
  std::array<int, kResources> used{};
};

// The slow twin compares each newcomer with every way that stands.
template <size_t kResources>
void ExpectTheSameFrontsAsAPlainList() {
  using Way = internal::Way<Consumer<kResources>>;
  Random random(kResources);
  internal::Visited<Consumer<kResources>> visited;
  std::vector<Way> ways;
  std::set<uint32_t> standing;
  for (int offer = 0; offer < 3000; ++offer) {
    Consumer<kResources> position{random.Below(5)};
    for (int& amount : position.used) amount = random.Below(400);
    Way way =
        Way::To(position, Mix(position.Hash()), random.Below(30) - position.used[0] - offer / 100);
    const auto dominates = [](const Way& a, const Way& b) {
      return a.HasKeyOf(b) && a.Dominates(b);
    };
    const bool is_dominated =
        std::ranges::any_of(standing, [&](uint32_t old) { return dominates(ways[old], way); });
    std::set<uint32_t> expected = standing;
    if (!is_dominated) {
      std::erase_if(expected, [&](uint32_t old) { return dominates(way, ways[old]); });
      ways.push_back(way);
    }
    const uint32_t dominant = visited.Offer(
        way, 0, [] { return true; }, [&](uint32_t old) { standing.erase(old); });
    ASSERT_EQ(dominant != internal::kNoWay, is_dominated) << offer;
    ASSERT_EQ(standing, expected) << offer;
    if (!is_dominated) standing.insert(visited.size() - 1);
  }
  EXPECT_GT(standing.size(), 300);
}

TEST(Visited, KeepsTheSameFrontsAsAPlainList) {
  ExpectTheSameFrontsAsAPlainList<1>();
  ExpectTheSameFrontsAsAPlainList<2>();
}

TEST(Front, IsSearchedInLogarithmicTimeWithOneResource) {
  using Way = internal::Way<Consumer<1>>;
  struct CountedWays {
    Way& operator[](uint32_t number) {
      ++looks;
      return ways[number];
    }
    std::vector<Way> ways;
    int64_t looks = 0;
  };
  constexpr int kWays = 1 << 13;
  CountedWays counted;
  uint32_t root = internal::kNoWay;
  internal::Front<Consumer<1>, CountedWays> front(root, counted);
  for (int amount = 0; amount < kWays; ++amount) {
    Consumer<1> position{0, {amount}};
    counted.ways.push_back(Way::To(position, 0, -amount));
    front.Add(amount, [](uint32_t /*dropped*/) { FAIL(); });
  }
  counted.looks = 0;
  for (uint32_t number = 0; number < kWays; ++number)
    ASSERT_EQ(front.FindDominant(counted.ways[number]), number);
  EXPECT_LT(counted.looks, 4 * 13 * kWays);
}

}  // namespace
}  // namespace shunt::search
