#include <array>
#include <atomic>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "engine/search/beam.h"
#include "gtest/gtest.h"
#include "tests/engine/search/graphs.h"
#include "tests/engine/search/pancakes.h"

namespace shunt::search {
namespace {

// Collects coins from a grid for a number of turns. Its variants differ only in what they offer the
// beam.
struct Collector {
  struct Move {
    int from = 0;
    int to = 0;
    int coin = 0;

    friend bool operator==(Move, Move) = default;
  };

  explicit Collector(uint64_t seed) {
    for (Random random(seed); int& coin : coins) coin = random.Below(10);
    coins[cell] = 0;
  }

  void ForEachMove(auto visit) const {
    for (const int step : {1, 16, 255, 240})
      visit(Move{cell, (cell + step) % 256, coins[(cell + step) % 256]});
  }
  void Apply(const Move& move) { Shift(move, 1); }

  void Shift(const Move& move, int sign) {
    cell = sign > 0 ? move.to : move.from;
    coins[move.to] -= sign * move.coin;
    score += sign * move.coin;
    taken += sign * move.coin * Mix(move.to + 1);
  }

  std::array<int, 256> coins{};
  int cell = 0;
  int score = 0;
  uint64_t taken = 0;
};

struct Copied : Collector {
  using Collector::Collector;
  [[nodiscard]] int Score() const { return score; }
  [[nodiscard]] uint64_t Hash() const { return taken + cell; }
};

struct Undone : Copied {
  using Copied::Copied;
  void Undo(const Move& move) { Shift(move, -1); }
};

struct Previewed : Collector {
  explicit Previewed(uint64_t seed, int* copies = nullptr) : Collector(seed), copies(copies) {}
  Previewed(const Previewed& other) : Collector(other), copies(other.copies) {
    if (copies != nullptr) ++*copies;
  }
  void Undo(const Move& move) { Shift(move, -1); }
  static int Score(const Move& move) { return move.coin; }
  [[nodiscard]] uint64_t Hash(const Move& move) const {
    return taken + move.coin * Mix(move.to + 1) + move.to;
  }

  int* const copies;
};

int MostCoins(const Collector& state, int turns) {
  int most = state.score;
  if (turns == 0) return most;
  state.ForEachMove([&](const Collector::Move& move) {
    Collector child = state;
    child.Apply(move);
    most = std::max(most, MostCoins(child, turns - 1));
  });
  return most;
}

int Replay(Collector state, const std::vector<Collector::Move>& moves) {
  for (const Collector::Move& move : moves) {
    int matches = 0;
    state.ForEachMove([&](const Collector::Move& legal) { matches += legal == move ? 1 : 0; });
    EXPECT_EQ(matches, 1);
    state.Apply(move);
  }
  return state.score;
}

auto Solve(const auto& start, const BeamSettings& settings = {}, const Limits& limits = {}) {
  Budget budget(limits);
  return SolveByBeam(start, budget, settings);
}

TEST(SolveByBeam, FindsAndProvesTheGreatestScoreOfSoManyTurns) {
  for (uint64_t seed = 1; seed <= 6; ++seed) {
    const auto result = Solve(Undone(seed), {.turns = 7});
    EXPECT_EQ(result.end, End::kOptimal);
    EXPECT_EQ(result.value, MostCoins(Collector(seed), 7));
    EXPECT_EQ(result.bound, result.value);
    EXPECT_EQ(Replay(Collector(seed), result.answer.value()), result.value);
  }
}

TEST(SolveByBeam, CopyingWalkingPreviewingAndThreadsAllGiveOneAnswer) {
  for (const int width : {1, 7, 1100}) {
    const auto copied = Solve(Copied(width), {.turns = 40, .width = width});
    EXPECT_EQ(copied.end, End::kAtLimit);
    EXPECT_EQ(copied.bound, std::nullopt);
    EXPECT_EQ(copied.statistics.width, width);
    EXPECT_EQ(Replay(Collector(width), copied.answer.value()), copied.value);
    const BeamSettings shared{.turns = 40, .width = width, .threads = 2};
    EXPECT_EQ(Solve(Copied(width), shared).answer, copied.answer);
    EXPECT_EQ(Solve(Undone(width), shared).answer, copied.answer);
    EXPECT_EQ(Solve(Previewed(width), shared).answer, copied.answer);
  }
}

TEST(SolveByBeam, CopiesAStateWithUndoOnlyAFewTimes) {
  int copies = 0;
  EXPECT_GT(Solve(Previewed(1, &copies), {.turns = 50, .width = 100}).statistics.work, 4000);
  EXPECT_LT(copies, 10);
}

TEST(SolveByBeam, UsesItsWorkAndNoMoreOnAnyNumberOfThreads) {
  int64_t last = 0;
  for (const int64_t work : {200, 5000, 150'000}) {
    const auto result = Solve(Previewed(3), {.turns = 100}, {.work = work});
    EXPECT_EQ(result.end, End::kOutOfBudget);
    EXPECT_LE(result.statistics.work, work);
    EXPECT_GE(result.statistics.work, 0.5 * work);
    EXPECT_GE(result.statistics.width, 0.007 * work - 1);
    EXPECT_GT(result.value, std::exchange(last, result.value));
    EXPECT_EQ(Solve(Previewed(3), {.turns = 100, .threads = 2}, {.work = work}).answer,
              result.answer);
  }
}

TEST(SolveByBeam, NarrowsAWidthThatTheBudgetCannotPayForAndSaysSo) {
  const auto result = Solve(Previewed(3), {.turns = 100, .width = 30'000}, {.work = 20'000});
  EXPECT_EQ(result.end, End::kOutOfBudget);
  EXPECT_GT(result.value, Solve(Previewed(3), {.turns = 100, .width = 30}).value);
}

TEST(SolveByBeam, GivesTheGreedyAnswerHoweverLittleTimeThereIs) {
  const auto greedy = Solve(Previewed(1), {.turns = 200, .width = 1}).answer;
  ASSERT_EQ(greedy.value().size(), 200);
  EXPECT_EQ(Solve(Previewed(1), {.turns = 200}, Seconds(0)).answer, greedy);
  EXPECT_EQ(Solve(Previewed(1), {.turns = 200}, {.work = 1}).answer, greedy);
  EXPECT_TRUE(Solve(Pancakes::Shuffled(9, 1), {}, Seconds(0)).answer);
}

TEST(SolveByBeam, TellsItsProgressAndEndsItsPassWhenCancelled) {
  std::atomic<bool> cancelled = false;
  std::optional<double> seen;
  Budget budget({.cancelled = &cancelled}, [&](const Progress& progress) {
    seen = progress.value;
    cancelled = seen.has_value();
  });
  const auto result = SolveByBeam(Previewed(1), budget, {.turns = 200});
  EXPECT_EQ(result.end, End::kOutOfBudget);
  EXPECT_GE(result.value, seen);
  EXPECT_EQ(Replay(Collector(1), result.answer.value()), result.value);
}

TEST(SolveByBeam, StopsWideningAtItsMemoryCap) {
  const auto result = Solve(Copied(1), {.turns = 30, .memory_bytes = 1 << 20});
  EXPECT_EQ(result.end, End::kOutOfMemory);
  EXPECT_GT(result.statistics.width, 50);
  EXPECT_LT(2 * result.statistics.width * sizeof(Copied), 1 << 20);
  EXPECT_EQ(Replay(Collector(1), result.answer.value()), result.value);
}

// Its Bound is two thirds of the truth.
template <typename Weight>
struct Informed : FullTraveller<Weight, 100> {
  [[nodiscard]] Weight Bound() const { return (*distances)[this->node].value_or(0) * 2 / 3; }
  const std::vector<std::optional<Weight>>* distances;
};

template <typename Weight>
void ExpectCheapestPaths(Weight unit) {
  for (uint64_t seed = 1; seed <= 60; ++seed) {
    const auto graph = Graph<Weight>::Made(30, /*cyclic=*/true, seed, unit);
    const auto distances = graph.Distances();
    const Informed<Weight> informed{{{&graph}}, &distances};
    for (const auto& result : {Solve(FullTraveller<Weight>{{&graph}}), Solve(informed)}) {
      ASSERT_EQ(result.end, distances[0] ? End::kOptimal : End::kNoAnswer) << seed;
      ASSERT_EQ(result.value, distances[0].value_or(0)) << seed;
      ASSERT_EQ(graph.LengthOf(result.answer.value_or(std::vector<typename Graph<Weight>::Edge>())),
                distances[0]);
    }
    const auto narrow = Solve(informed, {.width = 2});
    ASSERT_TRUE(!distances[0] || narrow.bound <= distances[0]) << seed;
    ASSERT_TRUE(narrow.end != End::kOptimal || narrow.value == distances[0]) << seed;
  }
}

TEST(SolveByBeam, HonoursCostsOfAnyType) {
  ExpectCheapestPaths<int>(1);
  ExpectCheapestPaths<int64_t>(1'000'000'000'000);
  ExpectCheapestPaths<double>(0.015625);
}

TEST(SolveByBeam, NeedsNoHashOrUndoAndTakesTheBestOfSeveralStarts) {
  for (uint64_t seed = 1; seed <= 20; ++seed) {
    const auto graph = Graph<int>::Made(14, /*cyclic=*/false, seed);
    const auto distances = graph.Distances();
    if (!distances[0] || !distances[3]) continue;
    const auto result = Solve(std::vector<Traveller<int>>{{&graph, 0}, {&graph, 3}});
    EXPECT_EQ(result.value, std::min(distances[0], distances[3]));
    EXPECT_EQ(graph.LengthOf(result.answer.value(), result.start == 0 ? 0 : 3), result.value);
  }
}

struct Scaled : Pancakes {
  [[nodiscard]] int64_t Estimate() const { return Pancakes::Estimate() * 3'000'000'000; }
};

TEST(SolveByBeam, AnEstimateKeepsAllItsBitsInEitherSearch) {
  const Pancakes start = Pancakes::Shuffled(12, 1);
  EXPECT_EQ(Solve(Scaled{start}, {.width = 20}).answer.value(), Solve(start, {.width = 20}).answer);
  Budget budget;
  EXPECT_EQ(BeamSearch(Scaled{start}, {.width = 20, .max_depth = 99}, budget),
            BeamSearch(start, {.width = 20}, budget));
}

// The estimate rises all the way to the goal.
struct Corridor {
  using Move = int;
  void ForEachMove(auto visit) const {
    if (place > 0) visit(-1);
    visit(1);
  }
  void Apply(int step) { place += step; }
  [[nodiscard]] int Estimate() const { return place; }
  [[nodiscard]] bool IsGoal() const { return place == 11; }
  [[nodiscard]] uint64_t Hash() const { return place; }

  int place = 0;
};

TEST(SolveByBeam, RemembersEarlierLayersUnlessToldNotTo) {
  const auto result = Solve(Corridor(), {.width = 2});
  EXPECT_EQ(result.value, 11);
  EXPECT_EQ(result.statistics.work, 11);
  EXPECT_FALSE(Solve(Corridor(), {.width = 2, .remember = false}, {.work = 30'000}).answer);
}

TEST(SolveByBeam, RefusesWhatWouldMakeItsAnswerWrong) {
  const auto gains = Graph<int>::Made(9, /*cyclic=*/false, 1, -1);
  EXPECT_THROW(Solve(Traveller<int>{&gains}), std::invalid_argument);
  const auto huge = Graph<uint64_t>{{{{0, 1, uint64_t{1} << 63}}, {}}, 1};
  EXPECT_THROW(Solve(Traveller<uint64_t>{&huge}), std::overflow_error);
  EXPECT_THROW(Solve(Copied(1)), std::invalid_argument);
}

}  // namespace
}  // namespace shunt::search
