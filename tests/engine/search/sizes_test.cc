// What the searches must keep to at sizes that the mixes do not reach: long fronts, long sums of
// real costs, and states that grow.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <vector>

#include "engine/search/a_star.h"
#include "engine/search/beam.h"
#include "engine/search/ida_star.h"
#include "gmock/gmock.h"

namespace shunt::search {
namespace {

// Takes or leaves each item, and pays for those that it leaves. Every item comes twice, so each
// weight can be made in many ways, and no weight dominates another.
struct Packer {
  static constexpr int kItems = 20;
  using Move = int;
  void ForEachMove(auto visit) const {
    if (next == kItems) return;
    visit(0);
    visit(1);
  }
  void Apply(int take) { weight += take << next++ / 2; }
  void Undo(int take) { weight -= take << --next / 2; }
  [[nodiscard]] int Cost(int take) const { return (1 - take) << next / 2; }
  static bool IsGoal() { return false; }
  [[nodiscard]] int Hash() const { return next; }
  [[nodiscard]] int Key() const { return next; }
  [[nodiscard]] int UsedResources() const { return weight; }

  int next = 0;
  int weight = 0;
};

TEST(LongFronts, HideNoRepeatAndFillTheBeam) {
  int64_t positions = 0;
  for (Packer all; all.next <= Packer::kItems; all.Apply(1)) positions += all.weight + 1;
  Budget budget({.work = 4 * positions});
  EXPECT_EQ(SolveByAStar(Packer(), budget).statistics.work, positions);
  const auto beamed = SolveByBeam(Packer(), budget, {.width = 2047, .first_width = 2047});
  EXPECT_EQ(beamed.end, End::kNoAnswer);
  EXPECT_EQ(beamed.statistics.work, positions);
  const IdaOptions one_iteration{.min_cost = 5000, .table_bytes = 1 << 24};
  EXPECT_EQ(SolveByIda(Packer(), budget, one_iteration).statistics.work, positions);
}

// Crosses an empty field, with an exact Bound.
struct Crow {
  static constexpr int kSide = 150;
  struct Move {
    int down;
    int across;
  };
  static void ForEachMove(auto visit) {
    for (const Move move : {Move{0, 1}, {1, 0}, {1, 1}, {1, -1}}) visit(move);
  }
  void Apply(const Move& move) {
    rows -= move.down;
    columns -= move.across;
  }
  void Undo(const Move& move) { Apply({-move.down, -move.across}); }
  [[nodiscard]] double Cost(const Move& move) const {
    return move.down * move.across != 0 ? diagonal : straight;
  }
  [[nodiscard]] double Bound() const {
    const int down = std::abs(rows);
    const int across = std::abs(columns);
    return diagonal * std::min(down, across) + straight * std::abs(down - across);
  }
  [[nodiscard]] bool IsGoal() const { return rows == 0 && columns == 0; }
  [[nodiscard]] int Key() const { return rows * 1000 + columns; }
  [[nodiscard]] int Hash() const { return Key(); }

  double straight;
  double diagonal;
  int rows = kSide;  // Still to go.
  int columns = kSide / 3;
};

TEST(RealCosts, ThatDifferOnlyByRoundingTakeNoMoreWorkAndWeakenNoProof) {
  for (const Crow crow : {Crow{1, std::numbers::sqrt2}, Crow{0.1, 0.13}, Crow{1e9 / 7, 1e9 / 6}}) {
    Budget budget({.work = 100'000});
    for (const auto& result :
         {SolveByAStar(crow, budget), SolveByBeam(crow, budget), SolveByIda(crow, budget)}) {
      EXPECT_EQ(result.end, End::kOptimal);
      EXPECT_EQ(result.bound, result.value);
      EXPECT_EQ(result.statistics.work, Crow::kSide);
    }
  }
}

TEST(RealCosts, ThatTrulyDifferAreToldApartHoweverLarge) {
  // One diagonal step is a little cheaper than two straight ones.
  for (const Crow crow : {Crow{0.5, 1 - 1e-12, 1, 1}, Crow{1e15, 2e15 - 1, 1, 1}}) {
    Budget budget;
    for (const auto& result :
         {SolveByAStar(crow, budget), SolveByBeam(crow, budget), SolveByIda(crow, budget)})
      EXPECT_EQ(result.value, crow.diagonal);
  }
}

// Starts with nothing, and grows by `step` bytes with each move. All its copies are counted.
struct Hoarder {
  struct Ledger {
    size_t bytes = 0;
    size_t most = 0;
  };
  using Move = int;

  explicit Hoarder(Ledger& ledger, size_t step) : ledger(ledger), step(step) {}
  Hoarder(const Hoarder& other) : ledger(other.ledger), step(other.step), moves(other.moves) {
    Claim(HeapBytes());
  }
  Hoarder& operator=(const Hoarder&) = delete;
  ~Hoarder() { ledger.bytes -= HeapBytes(); }

  static void ForEachMove(auto visit) {
    for (const int move : {0, 1, 2}) visit(move);
  }
  void Apply(int /*move*/) {
    const size_t before = HeapBytes();
    ++moves;
    Claim(HeapBytes() - before);
  }
  [[nodiscard]] bool IsGoal() const { return moves == 20; }
  [[nodiscard]] size_t HeapBytes() const { return step > 0 ? moves * step : moves / 10 * 20'000; }
  void Claim(size_t bytes) { ledger.most = std::max(ledger.most, ledger.bytes += bytes); }

  Ledger& ledger;
  size_t step;  // If it is 0, the state grows all at once.
  size_t moves = 0;
};

TEST(MemoryLimits, HoldForAStateThatGrowsSlowlyOrAllAtOnce) {
  constexpr size_t kLimit = 4 << 20;
  for (const size_t step : {1000, 0}) {
    Hoarder::Ledger ledger;
    Budget budget;
    const auto beamed =
        SolveByBeam(Hoarder(ledger, step), budget, {.memory_bytes = kLimit, .first_width = 50'000});
    EXPECT_EQ(beamed.value, 20);
    EXPECT_THAT(ledger.most, testing::AllOf(testing::Gt(kLimit / 8), testing::Le(kLimit)));
    ledger = {};
    EXPECT_EQ(SolveByAStar(Hoarder(ledger, step), budget, {.memory_bytes = kLimit}).end,
              End::kOutOfMemory);
    EXPECT_LE(ledger.most, kLimit);
  }
}

}  // namespace
}  // namespace shunt::search
