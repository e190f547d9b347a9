// The beam on a problem whose answers are orders: its pacing, its neighbourhoods and its variety.

#include <bit>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <utility>

#include "engine/search/beam.h"
#include "gmock/gmock.h"

namespace shunt::search {
namespace {

// Gives each turn a different job. The cost of a pair is random, so no ranking can be trusted.
struct Assignment {
  using Move = int;

  void ForEachMove(auto visit) const {
    if (expanded != nullptr) ++(*expanded)[{std::popcount(taken), Likeness()}];
    for (int job = 0; job < jobs; ++job) {
      if ((taken >> job & 1) == 0) visit(job);
    }
  }
  void Apply(int job) { taken |= uint64_t{1} << job; }
  [[nodiscard]] int Cost(int job) const {
    return static_cast<int>(Mix(1 + job * 64 + std::popcount(taken)) % 100);
  }
  [[nodiscard]] uint64_t Hash() const { return taken; }
  [[nodiscard]] uint64_t Key() const { return taken; }
  [[nodiscard]] int Likeness() const { return static_cast<int>(taken % 4); }

  int jobs;
  uint64_t taken = 0;
  std::map<std::pair<int, int>, int>* expanded = nullptr;  // By depth and likeness.
};

ResultOf<Assignment> Assigned(Assignment assignment, BeamSettings settings, int64_t work) {
  Budget budget({.work = work});
  settings.turns = assignment.jobs;
  auto result = SolveByBeam(assignment, budget, settings);
  EXPECT_LE(budget.work(), work);
  int cost = 0;
  for (const int job : result.answer.value()) {
    cost += assignment.Cost(job);
    assignment.Apply(job);
  }
  EXPECT_EQ(std::popcount(assignment.taken), assignment.jobs);
  EXPECT_EQ(cost, result.value);
  return result;
}

TEST(BeamPacing, KeepsAProofWhoseLayersSwellAndShrink) {
  // One pass through all the sets of 14 jobs takes 16,383 steps, and a fifth of them in one layer.
  EXPECT_EQ(Assigned({14}, {}, 26'000).end, End::kOptimal);
}

TEST(BeamPacing, SpendsAllOfItsWorkEvenWhenItsMemoryIsFull) {
  const auto result = Assigned({40}, {.memory_bytes = 40'000}, 20'000);
  EXPECT_EQ(result.end, End::kOutOfMemory);
  EXPECT_GT(result.statistics.work, 19'800);
  EXPECT_LT(result.value, Assigned({40}, {.memory_bytes = 40'000}, kUnlimitedWork).value);
}

TEST(BeamNeighbourhoods, BetterAGreedyAnswerInTheSameWayOnAnyThreads) {
  const auto alone = Assigned({50}, {.width = 1, .neighbourhood_share = 1}, 10'000);
  EXPECT_LT(alone.value, Assigned({50}, {.width = 1}, 10'000).value * 19 / 20);
  EXPECT_EQ(Assigned({50}, {.width = 1, .threads = 2, .neighbourhood_share = 1}, 10'000).answer,
            alone.answer);
}

TEST(BeamLikeness, LimitsEachKindInEachLayerAndProvesNothing) {
  std::map<std::pair<int, int>, int> expanded;
  const auto result = Assigned({10, 0, &expanded}, {.first_width = 2000, .most_alike = 3}, 100'000);
  EXPECT_EQ(result.end, End::kUnconfirmed);
  for (const auto& [place, count] : expanded) EXPECT_LE(count, 3);
  EXPECT_EQ(result.statistics.width, 12);
  EXPECT_THROW(Assigned({10}, {.most_alike = 0}, 100), std::invalid_argument);
}

}  // namespace
}  // namespace shunt::search
