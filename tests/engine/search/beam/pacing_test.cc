// What the beam promises of its pace, under work limits.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/search/beam.h"
#include "gmock/gmock.h"

namespace shunt::search {
namespace {

// Collects random coins on the way down a board that is far wider than any beam.
struct Skier {
  using Move = int;
  static void ForEachMove(auto visit) {
    for (const int step : {-1, 0, 1}) visit(step);
  }
  void Apply(int step) {
    ++row;
    column += step;
  }
  [[nodiscard]] int Score(int step) const {
    return static_cast<int>(Mix(seed << 40 | Code(row + 1, column + step)) % 100);
  }
  [[nodiscard]] uint64_t Hash() const { return Code(row, column); }
  static uint64_t Code(int row, int column) { return row * 10'000 + column; }

  uint64_t seed;
  int row = 0;
  int column = 5000;
};

// Cleans the nodes of a random graph in some order. The cost is the most edges that ever lead from
// the clean nodes to the others, so the layers of a proof swell and shrink.
struct Cleaner {
  static constexpr int kNodes = 14;
  using Move = int;
  void ForEachMove(auto visit) const {
    for (int node = 0; node < kNodes; ++node) {
      if ((clean >> node & 1) == 0) visit(node);
    }
  }
  void Apply(int node) {
    for (int other = 0; other < kNodes; ++other) {
      const auto edges = static_cast<int>(Mix(seed << 32 | 1U << node | 1U << other) % 5);
      if (other != node) cut += (clean >> other & 1) == 0 ? edges : -edges;
    }
    peak = std::max(peak, cut);
    clean |= 1U << node;
  }
  [[nodiscard]] int Cost() const { return peak; }
  static int Bound() { return 0; }
  [[nodiscard]] uint32_t Key() const { return clean; }
  [[nodiscard]] uint32_t Hash() const { return clean; }

  uint64_t seed;
  uint32_t clean = 0;
  int cut = 0;
  int peak = 0;
};

auto Paced(const auto& start, const BeamSettings& settings, int64_t work) {
  Budget budget({.work = work});
  return SolveByBeam(start, budget, settings);
}

TEST(BeamPacing, EveryRunHasAnAnswerIfGreedyPlayHas) {
  for (const int width : {1, 7, 100, 100'000}) {
    for (const int64_t work : {0, 30, 950, 4750}) {
      const auto result =
          Paced(Skier{1}, {.turns = 50, .width = width, .first_width = width}, work);
      EXPECT_EQ(result.answer.value().size(), 50) << width << " " << work;
      EXPECT_LE(result.statistics.work, work < 50 ? work + 50 : work);
    }
  }
}

TEST(BeamPacing, TheDefaultsDoAsWellAsTheWidestPassThatTheBudgetPaysFor) {
  constexpr int kRows = 300;
  for (const int width : {20, 45, 90}) {
    int64_t paced = 0;
    int64_t fixed = 0;
    for (uint64_t seed = 1; seed <= 3; ++seed) {
      std::vector<int64_t> late_widths;
      const auto note = [&](const LayerReport& layer) {
        if (layer.turn == kRows - 10) late_widths.push_back(layer.kept);
      };
      const auto single = Paced(Skier{seed}, {.turns = kRows, .width = width, .first_width = width},
                                kUnlimitedWork);
      fixed += single.value;
      paced += Paced(Skier{seed}, {.turns = kRows, .on_layer = note}, single.statistics.work).value;
      EXPECT_GE(std::ranges::max(late_widths), 0.8 * width);
    }
    EXPECT_GE(paced, 0.997 * fixed) << width;
  }
}

TEST(BeamPacing, MoreBudgetLosesNoProofAndChangesItsWorkLittle) {
  for (uint64_t seed = 1; seed <= 3; ++seed) {
    const int64_t at_leisure =
        Paced(Cleaner{seed}, {.turns = Cleaner::kNodes}, 1'000'000).statistics.work;
    bool was_proved = false;
    for (int64_t work = at_leisure / 3; work < 3 * at_leisure; work += work / 5) {
      const auto result = Paced(Cleaner{seed}, {.turns = Cleaner::kNodes}, work);
      if (result.end == End::kOptimal) {
        was_proved = true;
        EXPECT_LE(result.statistics.work, 1.5 * at_leisure);
      } else {
        EXPECT_FALSE(was_proved) << seed << " " << work;
        EXPECT_EQ(result.end, End::kOutOfBudget);
        EXPECT_EQ(result.statistics.work, work);
      }
    }
    EXPECT_TRUE(was_proved);
  }
}

TEST(BeamPacing, AWidthThatIsTooDearStillSpendsTheBudget) {
  const auto result = Paced(Cleaner{1}, {.turns = Cleaner::kNodes, .width = 5000}, 2000);
  EXPECT_EQ(result.end, End::kOutOfBudget);
  EXPECT_EQ(result.statistics.work, 2000);
}

TEST(BeamReports, TellEachLayersWidthMergesAndCut) {
  std::vector<LayerReport> layers;
  const auto note = [&](const LayerReport& layer) { layers.push_back(layer); };
  Paced(Skier{1}, {.turns = 9, .width = 4, .first_width = 4, .on_layer = note}, 1000);
  ASSERT_EQ(layers.size(), 9);
  const auto [worst, best] =
      std::minmax({Skier{1}.Score(-1), Skier{1}.Score(0), Skier{1}.Score(1)});
  EXPECT_THAT(layers[0], testing::FieldsAre(1, 1, 4, 3, 0, 0, 3, best, std::nullopt));
  // Nine moves lead to five places.
  EXPECT_THAT(layers[1], testing::FieldsAre(1, 2, 4, 9, 4, 0, 4, testing::Gt(layers[1].cut),
                                            testing::Ge(worst)));
}

}  // namespace
}  // namespace shunt::search
