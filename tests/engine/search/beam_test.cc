#include "engine/search/beam.h"

#include <array>
#include <atomic>
#include <chrono>
#include <limits>
#include <optional>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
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

struct Keyed : Undone {
  using Undone::Undone;
  [[nodiscard]] std::pair<int, std::array<int, 256>> Key() const { return {cell, coins}; }
};

// A layer is shared only if it takes long enough, so this makes sure that it does.
template <typename Quick>
struct Slow : Quick {
  using Quick::Quick;
  void ForEachMove(auto visit) const {
    if (Mix(this->taken) % rarity == 0) std::this_thread::sleep_for(std::chrono::microseconds(200));
    Quick::ForEachMove(visit);
  }
  uint64_t rarity = 1;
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

auto Beamed(const auto& start, const BeamSettings& settings = {}, const Limits& limits = {}) {
  Budget budget(limits);
  return SolveByBeam(start, budget, settings);
}

TEST(SolveByBeam, FindsAndProvesTheGreatestScoreOfSoManyTurns) {
  for (uint64_t seed = 1; seed <= 6; ++seed) {
    const auto result = Beamed(Keyed(seed), {.turns = 7});
    EXPECT_EQ(result.end, End::kOptimal);
    EXPECT_EQ(result.value, MostCoins(Collector(seed), 7));
    EXPECT_EQ(result.bound, result.value);
    EXPECT_EQ(Replay(Collector(seed), result.answer.value()), result.value);
  }
}

TEST(SolveByBeam, CopyingWalkingPreviewingAndConfirmingAllGiveOneAnswer) {
  for (const int width : {1, 7, 1100}) {
    const BeamSettings settings{.turns = 40, .width = width};
    const auto copied = Beamed(Copied(width), settings);
    EXPECT_EQ(copied.end, End::kAtLimit);
    EXPECT_EQ(copied.bound, std::nullopt);
    EXPECT_EQ(copied.statistics.width, width);
    EXPECT_EQ(Replay(Collector(width), copied.answer.value()), copied.value);
    EXPECT_EQ(Beamed(Undone(width), settings).answer, copied.answer);
    EXPECT_EQ(Beamed(Previewed(width), settings).answer, copied.answer);
    EXPECT_EQ(Beamed(Keyed(width), settings).answer, copied.answer);
  }
}

template <typename Quick>
void ExpectLanesToChangeNothing(int width, Workers* workers = nullptr) {
  Slow<Quick> start(width);
  start.rarity = 1 + width / 16;
  const auto alone = Beamed(start, {.turns = 24, .width = width});
  const auto shared =
      Beamed(start, {.turns = 24, .width = width, .threads = workers ? 1 : 2, .workers = workers});
  ASSERT_EQ(shared.statistics.threads, 2);
  EXPECT_EQ(shared.answer, alone.answer);
  EXPECT_EQ(shared.statistics.work, alone.statistics.work);
  EXPECT_EQ(shared.statistics.children, alone.statistics.children);
}

TEST(SolveByBeam, SharingALayerAmongLanesChangesNothing) {
  Workers workers(2);
  if (workers.count() < 2) GTEST_SKIP() << "there is only one core";
  for (const int width : {7, 1100}) {
    ExpectLanesToChangeNothing<Copied>(width);
    ExpectLanesToChangeNothing<Keyed>(width, &workers);
  }
}

TEST(SolveByBeam, CopiesAStateWithUndoOnlyAFewTimes) {
  int copies = 0;
  EXPECT_GT(Beamed(Previewed(1, &copies), {.turns = 50, .width = 100}).statistics.work, 4000);
  EXPECT_LT(copies, internal::kAudits ? 350 : 10);
}

TEST(SolveByBeam, AFirstWidthLeavesOutTheGreedyPass) {
  const auto result = Beamed(Previewed(1), {.turns = 9, .width = 3, .first_width = 3});
  EXPECT_EQ(result.statistics.work, 1 + 8 * 3);
}

TEST(SolveByBeam, LooksOnlyForWhatBeatsTheGivenValue) {
  const int most = MostCoins(Collector(1), 5);
  EXPECT_EQ(Beamed(Keyed(1), {.turns = 5, .to_beat = most - 0.5}).value, most);
  const auto none = Beamed(Keyed(1), {.turns = 5, .to_beat = most});
  EXPECT_EQ(none.end, End::kAtLimit);
  EXPECT_FALSE(none.answer);
  EXPECT_EQ(none.bound, most);
}

TEST(SolveByBeam, FindsTheFewestFlipsOfEveryStackOfFive) {
  for (const auto& [stack, flips] : FlipsToSort(5)) {
    const auto result = Beamed(Pancakes{stack});
    ASSERT_EQ(result.end, End::kOptimal);
    ASSERT_EQ(result.value, flips);
    ASSERT_TRUE(Pancakes{stack}.IsSortedBy(result.answer.value()));
    ASSERT_FALSE(Beamed(Pancakes{stack}, {.to_beat = flips}).answer);
  }
}

struct Unhashed : Pancakes {
  static int Hash() { return 0; }
  static int Bound() { return 0; }
};

TEST(SolveByBeam, KeepsToItsWidthWhenEveryHashAndRankIsTheSame) {
  const auto result = Beamed(Unhashed{Pancakes::Shuffled(9, 1)}, {.turns = 5, .width = 400});
  EXPECT_EQ(result.statistics.width, 400);
}

TEST(SolveByBeam, UsesItsWorkAndNoMoreOnAnyNumberOfThreads) {
  int64_t last = 0;
  for (const int64_t work : {200, 5000, 150'000}) {
    const auto result = Beamed(Previewed(3), {.turns = 100}, {.work = work});
    EXPECT_EQ(result.end, End::kOutOfBudget);
    EXPECT_LE(result.statistics.work, work);
    EXPECT_GE(result.statistics.work, 0.5 * work);
    EXPECT_GE(result.statistics.width, 0.007 * work - 1);
    EXPECT_GT(result.value, std::exchange(last, result.value));
    EXPECT_EQ(Beamed(Previewed(3), {.turns = 100, .threads = 2}, {.work = work}).answer,
              result.answer);
  }
}

TEST(SolveByBeam, NarrowsAWidthThatTheBudgetCannotPayForAndSaysSo) {
  const auto result = Beamed(Previewed(3), {.turns = 100, .width = 30'000}, {.work = 20'000});
  EXPECT_EQ(result.end, End::kOutOfBudget);
  EXPECT_GT(result.value, Beamed(Previewed(3), {.turns = 100, .width = 30}).value);
}

TEST(SolveByBeam, GivesTheGreedyAnswerHoweverLittleTimeThereIs) {
  const auto greedy = Beamed(Previewed(1), {.turns = 200, .width = 1}).answer;
  ASSERT_EQ(greedy.value().size(), 200);
  EXPECT_EQ(Beamed(Previewed(1), {.turns = 200}, Seconds(0)).answer, greedy);
  EXPECT_EQ(Beamed(Previewed(1), {.turns = 200}, {.work = 1}).answer, greedy);
  EXPECT_TRUE(Beamed(Pancakes::Shuffled(9, 1), {}, Seconds(0)).answer);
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
  const auto result = Beamed(Copied(1), {.turns = 30, .memory_bytes = 1 << 20});
  EXPECT_EQ(result.end, End::kOutOfMemory);
  EXPECT_GT(result.statistics.width, 50);
  EXPECT_LT(2 * result.statistics.width * sizeof(Copied), 1 << 20);
  EXPECT_EQ(Replay(Collector(1), result.answer.value()), result.value);
}

TEST(SolveByBeam, NeedsNoHashOrUndoAndTakesTheBestOfSeveralStarts) {
  for (uint64_t seed = 1; seed <= 20; ++seed) {
    const auto graph = Graph<int>::Made(14, /*cyclic=*/false, seed);
    const auto distances = graph.Distances();
    if (!distances[0] || !distances[3]) continue;
    const auto result = Beamed(std::vector<Traveller<int>>{{&graph, 0}, {&graph, 3}});
    EXPECT_EQ(result.value, std::min(distances[0], distances[3]));
    EXPECT_EQ(graph.LengthOf(result.answer.value(), result.start == 0 ? 0 : 3), result.value);
  }
}

struct Scaled : Pancakes {
  [[nodiscard]] int64_t Estimate() const { return Bound() * 3'000'000'000; }
};

TEST(SolveByBeam, AnEstimateKeepsAllItsBits) {
  const Pancakes start = Pancakes::Shuffled(12, 1);
  EXPECT_EQ(Beamed(Scaled{start}, {.width = 20}).answer.value(),
            Beamed(start, {.width = 20}).answer);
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

TEST(SolveByBeam, AHashAloneLeadsItOutOfACircleUnlessItMayNotRemember) {
  const auto result = Beamed(Corridor(), {.width = 2});
  EXPECT_EQ(result.value, 11);
  EXPECT_LT(result.statistics.work, 50);
  EXPECT_FALSE(Beamed(Corridor(), {.width = 2, .remember = false}, {.work = 30'000}).answer);
}

// Its Score bars some cells, and its Bound knows nothing.
struct Fenced : Collector {
  using Collector::Collector;
  [[nodiscard]] int64_t Score() const {
    return cell % 16 == 0 || cell == start ? score : std::numeric_limits<int64_t>::min();
  }
  static int64_t Bound() { return std::numeric_limits<int64_t>::max(); }
  int start = 0;
};

TEST(SolveByBeam, ReadsTheEndsOfAScoresRangeAsInfinities) {
  const auto result = Beamed(Fenced(1), {.turns = 6});
  EXPECT_EQ(result.end, End::kOptimal);
  for (const Collector::Move& move : result.answer.value()) EXPECT_EQ(move.to % 16, 0);
  EXPECT_EQ(Beamed(Fenced(1), {.turns = 6, .width = 1}).bound, std::nullopt);
  Fenced barred(1);
  barred.cell = 1;
  EXPECT_THAT([&] { Beamed(barred, {.turns = 6}); },
              testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("start")));
}

TEST(SolveByBeam, RefusesSettingsThatMakeNoSense) {
  for (const BeamSettings& settings : {BeamSettings{},
                                       {.turns = -1},
                                       {.turns = 1, .width = 0},
                                       {.turns = 1, .threads = -1},
                                       {.turns = 1, .to_beat = std::nan("")}}) {
    EXPECT_THROW(Beamed(Copied(1), settings), std::invalid_argument);
  }
}

}  // namespace
}  // namespace shunt::search
