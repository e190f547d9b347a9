// What the beam remembers of its earlier layers.

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/search/beam.h"
#include "gmock/gmock.h"

namespace shunt::search {
namespace {

// Crosses a field whose cells cost random amounts. It may go sideways unless it `is_downhill`.
struct Rambler {
  static constexpr int kRows = 300;
  struct Move {
    int down;
    int across;
  };
  void ForEachMove(auto visit) const {
    for (const int across : {-1, 0, 1}) visit(Move{1, across});
    for (const int across : {-1, 1}) {
      if (!is_downhill) visit(Move{0, across});
    }
  }
  void Apply(const Move& move) {
    row += move.down;
    column += move.across;
  }
  [[nodiscard]] int Cost(const Move& move) const {
    return 1 + static_cast<int>(Mix((row + move.down) * 10'000 + column + move.across) % 100);
  }
  [[nodiscard]] int Estimate() const { return 10 * (kRows - row); }
  [[nodiscard]] bool IsGoal() const { return row == kRows; }

  bool is_downhill;
  int row = 0;
  int column = 5000;
};

// The same hashes come again on every row.
struct CoarseRambler : Rambler {
  [[nodiscard]] int Hash() const { return column; }
};

struct KeyedRambler : Rambler {
  [[nodiscard]] int Hash() const { return row * 10'000 + column; }
  [[nodiscard]] int Key() const { return Hash(); }
};

// Returns the result, and how many positions were dropped for being remembered.
auto Rambled(const auto& start, int width, bool remember) {
  int64_t remembered = 0;
  const auto count = [&](const LayerReport& layer) { remembered += layer.remembered; };
  Budget budget({.work = 100'000});
  auto result =
      SolveByBeam(start, budget,
                  {.width = width, .remember = remember, .first_width = width, .on_layer = count});
  return std::pair(result, remembered);
}

TEST(BeamMemory, ACoarseHashChangesNoAnswer) {
  for (const int width : {1, 30}) {
    const auto [result, remembered] = Rambled(CoarseRambler{{true}}, width, true);
    EXPECT_EQ(remembered, 0);
    EXPECT_EQ(result.value, Rambled(CoarseRambler{{true}}, width, false).first.value);
  }
}

// Its hash never changes, and nothing tells that it is getting anywhere.
struct BlindRambler : Rambler {
  static int Hash() { return 0; }
  static int Estimate() { return 0; }
};

TEST(BeamMemory, ACoarseHashThatLooksLikeACircleLosesNoAnswer) {
  const auto result = Rambled(BlindRambler{{true}}, 5, true).first;
  EXPECT_EQ(result.answer.value().size(), Rambler::kRows);
  EXPECT_EQ(result.value, Rambled(BlindRambler{{true}}, 5, false).first.value);
}

TEST(BeamMemory, AKeyKeepsEvenANarrowBeamOutOfCircles) {
  EXPECT_FALSE(Rambled(KeyedRambler{{false}}, 1, false).first.answer);
  for (const int width : {1, 30}) {
    const auto [result, remembered] = Rambled(KeyedRambler{{false}}, width, true);
    EXPECT_TRUE(result.answer);
    EXPECT_GT(remembered, result.statistics.work / 10);
  }
}

TEST(BeamMemory, KeepsOnlyASampleWhileRepeatsAreRareAndAllOnceTheyAreNot) {
  using Candidate = internal::Candidate<KeyedRambler>;
  Budget budget;
  internal::Memory<KeyedRambler> memory(true, 1 << 30, budget);
  KeyedRambler position{{true}};
  // Adds a layer of 4,000 new positions.
  const auto add_layer = [&](int64_t repeats) {
    std::vector<Candidate> layer;
    for (++position.row, position.column = 0; position.column < 4000; ++position.column)
      layer.push_back({Candidate::To(position, Mix(position.Hash()), 0)});
    memory.AddLayer(layer, repeats, 0);
    return layer;
  };
  const auto count_kept = [&](const std::vector<Candidate>& layer) {
    return std::ranges::count_if(layer,
                                 [&](const Candidate& one) { return memory.HasBeaten(one); });
  };
  add_layer(0);
  EXPECT_THAT(count_kept(add_layer(1)), testing::AllOf(testing::Gt(150), testing::Lt(350)));
  add_layer(100);
  EXPECT_EQ(count_kept(add_layer(100)), 4000);
}

}  // namespace
}  // namespace shunt::search
