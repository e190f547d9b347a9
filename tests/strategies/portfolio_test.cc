#include "engine/piecemover/portfolio/portfolio.h"

#include <algorithm>
#include <atomic>
#include <set>
#include <string>
#include <vector>

#include "engine/piecemover/generator.h"
#include "engine/piecemover/verifier.h"
#include "gmock/gmock.h"
#include "strategies/piecemover/catalogue.h"
#include "tests/support/puzzles.h"

namespace shunt::piecemover {
namespace {

strategies::Settings SettingsWith(absl::string_view name, const std::string& value) {
  strategies::Settings settings;
  const auto parameter = strategies::FindParameter(kAnneal.parameters, name);
  EXPECT_EQ(settings.Set(*parameter.value(), value), absl::OkStatus());
  return settings;
}

struct Annealed {
  Plan plan;
  std::set<std::string> phases;
};

// Calls the strategy itself, since the commands would offer the start again if it were lost.
Annealed AnnealBoard(const Board& board, const strategies::Settings& settings, int64_t work,
                     std::optional<Plan> start = std::nullopt) {
  Annealed annealed;
  search::Budget budget({.work = work}, [&](const search::Progress& progress) {
    annealed.phases.insert(progress.phase);
  });
  budget.ShowEveryChange();
  annealed.plan = kAnneal.solve(board, {.plan = std::move(start)}, settings, {budget}).plan.value();
  EXPECT_EQ(Verify(board, annealed.plan), absl::OkStatus());
  return annealed;
}

// Between them they suit every start.
std::vector<Board> BoardsOfEachKind() {
  Board stripes = Board::Empty(16);
  for (int cell = 0; cell < 256; ++cell) stripes.colours[cell] = cell / 16 % 5 == 0 ? 1 : 0;
  Board stray = Board::Empty(16);
  for (int cell = 0; cell < 32; ++cell) stray.colours[cell] = 1 + cell / 16;
  stray[Square::At(9, 9)] = 1;
  Board heap = Board::Empty(24);
  for (int cell = 0; cell < 144; ++cell) heap[Square::At(cell / 12, cell % 12)] = 1 + cell % 5 % 3;
  return {Generate({20, 0.15, 3}, 1).board,
          Generate({16, 0.28, 3}, 1).board,
          Generate({16, 0.28, 2}, 1).board,
          heap,
          stripes,
          stray};
}

TEST(Portfolio, EachStartRunsOnSomeBoardUnlessItIsSwitchedOff) {
  for (const Start& start : kStarts) {
    const std::vector<Board> boards = BoardsOfEachKind();
    const auto suited = std::ranges::find_if(boards, [&](const Board& board) {
      return AnnealBoard(board, {}, 300).phases.contains(start.phase);
    });
    ASSERT_NE(suited, boards.end()) << start.name;
    EXPECT_THAT(AnnealBoard(*suited, SettingsWith(start.name, "false"), 300).phases,
                testing::Not(testing::Contains(start.phase)));
  }
}

TEST(Portfolio, SinglePushesShortenTheAnswerForABlockOfTwoMixedColours) {
  search::Random random(1);
  Board board = Board::Empty(44);
  for (int cell = 0; cell < 24 * 24; ++cell)
    board[Square::At(10 + cell / 24, 10 + cell % 24)] =
        random.Chance(0.9) ? random.Between(1, 2) : 0;
  EXPECT_LT(1.5 * AnnealBoard(board, {}, 10'000).plan.size(),
            AnnealBoard(board, SettingsWith("mend", "false"), 10'000).plan.size());
}

TEST(Portfolio, EachFactorChangesSomeAnswer) {
  const std::vector<Board> boards = BoardsOfEachKind();
  for (const strategies::Parameter& parameter : kAnneal.parameters) {
    if (parameter.type != strategies::Parameter::Type::kReal) continue;
    // With a race, since one factor is for that alone.
    const strategies::Settings usual = SettingsWith("starts", "100");
    strategies::Settings changed = usual;
    changed.Override(SettingsWith(parameter.name, parameter.name == "forest_time" ? "8" : "0.3"));
    EXPECT_TRUE(std::ranges::any_of(std::span(boards).first(3), [&](const Board& board) {
      return AnnealBoard(board, changed, 2500).plan != AnnealBoard(board, usual, 2500).plan;
    })) << parameter.name;
  }
}

TEST(Portfolio, AGivenAnswerIsNeverLengthenedAndARoughOneIsImproved) {
  const Board board = Generate({20, 0.2, 3}, 1).board;
  const Plan good = AnnealBoard(board, {}, 30'000).plan;
  ASSERT_GT(AnnealBoard(board, {}, 200).plan.size(), good.size());
  for (const Strategy* strategy : {&kAuto, &kAnneal, &kBeam, &kIda, &kGather}) {
    search::Budget budget({.work = 200});
    EXPECT_LE(strategy->solve(board, {.plan = good}, {}, {budget}).plan.value().size(), good.size())
        << strategy->name;
  }
  const Plan rough = AnnealBoard(board, {}, 100).plan;
  EXPECT_LT(AnnealBoard(board, {}, 5000, rough).plan.size(), rough.size());
}

TEST(Portfolio, AnAnswerOfThePoorerShapeDoesNotHoldBackALongerRun) {
  size_t fresh = 0;
  size_t given = 0;
  for (uint64_t seed = 1; seed <= 3; ++seed) {
    const Board board = Generate({40, 0.15, 3}, seed).board;
    const Plan poor = AnnealBoard(board, SettingsWith("fishbone", "false"), 15'000).plan;
    fresh += AnnealBoard(board, {}, 40'000).plan.size();
    given += AnnealBoard(board, {}, 40'000, poor).plan.size();
  }
  EXPECT_LT(given, 1.03 * fresh);
}

TEST(Portfolio, NoAnswerThatItReportsIsLostToLaterHeat) {
  const Board board = test::PieceMoverOf(
      "8\n00000000\n00000000\n00000012\n00000011\n00000021\n00000012\n00000012\n00000031\n");
  for (uint64_t seed = 1; seed <= 150; ++seed) {
    double reported = 0;
    search::Budget budget({.work = 1000}, [&](const search::Progress& progress) {
      reported = progress.value.value_or(reported);
    });
    budget.ShowEveryChange();
    const Plan plan = kAnneal.solve(board, {}, {}, {.budget = budget, .seed = seed}).plan.value();
    EXPECT_EQ(Verify(board, plan), absl::OkStatus());
    EXPECT_EQ(plan.size(), reported) << seed;
  }
}

TEST(Portfolio, BeginsNoOtherStartOnceItIsCancelled) {
  Board board = Board::Empty(40);
  for (int cell = 0; cell < 1600; ++cell)
    board.colours[cell] = (cell / 40 + cell) % 2 == 0 ? 0 : 1 + cell / 40 % 9;
  std::atomic<bool> cancelled = false;
  std::set<std::string> later_phases;
  search::Budget budget({.work = 10'000'000, .cancelled = &cancelled},
                        [&](const search::Progress& progress) {
                          if (cancelled) later_phases.insert(progress.phase);
                          cancelled = cancelled || std::ranges::any_of(kStarts, [&](auto& start) {
                                        return start.phase == std::string(progress.phase);
                                      });
                        });
  budget.ShowEveryChange();
  EXPECT_EQ(Verify(board, kAnneal.solve(board, {}, {}, {budget}).plan.value()), absl::OkStatus());
  EXPECT_TRUE(cancelled);
  EXPECT_THAT(later_phases, testing::IsEmpty());
}

}  // namespace
}  // namespace shunt::piecemover
