#include "tools/lab/results/scoreboard.h"

#include "engine/search/random.h"
#include "gmock/gmock.h"
#include "tests/support/run_logs.h"
#include "tools/lab/reports/report.h"
#include "tools/lab/results/features.h"

namespace shunt::lab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr int kFailed = -1;

class Scores : public testing::Test {
 protected:
  void Enter(const std::string& spec, const std::vector<int>& moves, double seconds = 1) {
    const int solver = results.NumberOf(io::SolverRecord{{spec}, spec}, {});
    for (size_t index = 0; index < moves.size(); ++index) {
      const std::string name = std::to_string(index);
      io::Measurement run{.value = moves[index], .seconds = seconds};
      if (moves[index] == kFailed) run = {.cause = io::Cause::kCrash};
      run.features = io::Shared(io::Features{{"size", index}});
      results.Add(solver, results.NumberOf({name, name}), run);
    }
  }

  Scoreboard Board(const io::BestKnown& known = {}) const {
    return {results, test::AllOf(results), known};
  }

  Results results;
};

TEST_F(Scores, AreTheBestOverYoursAndZeroForAFailure) {
  Enter("a", {10, 20, kFailed, 0});
  Enter("b", {10, 40, 5, 0});
  const Scoreboard board = Board();
  const Standing& a = board.standings()[1];
  EXPECT_EQ(board.standings()[0].score.mean(), 3.5 / 4);
  EXPECT_EQ(a.score.mean(), 3.0 / 4);
  EXPECT_EQ(a.value.mean(), 10);
  EXPECT_EQ(a.bests, 3);
  EXPECT_EQ(a.unique_bests, 1);
  EXPECT_THAT(a.causes, ElementsAre(std::pair("crash", 1)));
  EXPECT_THAT(board.standings()[0].worst_cases, ElementsAre(1));
  EXPECT_EQ(Board({{"0", {5}}}).standings()[0].score.mean(), 3.0 / 4);
}

TEST_F(Scores, EqualMovesAreRankedByTime) {
  Enter("slow", std::vector(8, 5), 3);
  Enter("quick", std::vector(8, 5), 1);
  Enter("nearly", std::vector(8, 5), 1.02);
  const Scoreboard board = Board();
  EXPECT_EQ(board.standings()[0].label, "quick");
  EXPECT_EQ(board.standings()[1].against_leader.value().Verdict(), "same moves");
  EXPECT_EQ(board.standings()[2].against_leader.value().Verdict(), "same moves, 3.0x slower");
}

TEST_F(Scores, TheIntervalIsLabelledAndTheVerdictIsInWords) {
  Enter("good", {10, 10, 10, 10, 10, 10});
  Enter("poor", {20, 21, 19, 22, 20, 20});
  EXPECT_THAT(ToText(StandingsTable({Board()})),
              testing::AllOf(HasSubstr("95% interval"), HasSubstr("paired by case"),
                             HasSubstr("  worse\n")));
}

TEST_F(Scores, SurviveASingleCaseThatEveryoneFails) {
  Enter("a", {kFailed});
  Enter("b", {kFailed});
  EXPECT_THAT(ToText(StandingsTable({Board()})),
              testing::AllOf(HasSubstr("every run failed"), testing::Not(HasSubstr("  leader"))));
  EXPECT_EQ(Board().standings()[0].value.MeanIfAny(), std::nullopt);
}

TEST_F(Scores, TwinsAreCalledDifferentAboutOneTimeInTwenty) {
  constexpr int kTrials = 1000;
  search::Random random(1);
  int different = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    results = Results();
    for (const char* twin : {"a", "b", "c"}) {
      std::vector<int> moves(20);
      for (int& count : moves) count = random.Between(95, 105);
      Enter(twin, moves);
    }
    different += Board().standings().back().against_leader.value().Sign() != 0 ? 1 : 0;
  }
  EXPECT_LE(different, 0.06 * kTrials);
  EXPECT_GE(different, 0.02 * kTrials);
}

// The cases differ in size, and a run may fail, as under any real measure.
TEST_F(Scores, TwinsAreCalledDifferentNoMoreOftenByAnyMeasure) {
  constexpr int kTrials = 400;
  using Kind = io::Objective::Kind;
  search::Random random(1);
  for (const auto& [measure, kind] : {std::pair(io::Measure::kValue, Kind::kMaximise),
                                      {io::Measure::kTotal, Kind::kMaximise},
                                      {io::Measure::kTotal, Kind::kMinimise},
                                      {io::Measure::kTime, Kind::kMinimise}}) {
    for (const double failure_rate : {0.0, 0.05, 0.4}) {
      int different = 0;
      for (int trial = 0; trial < kTrials; ++trial) {
        results = Results({kind});
        results.RankBy(measure);
        for (const char* twin : {"a", "b"}) {
          const int solver = results.NumberOf(io::SolverRecord{{twin}, twin}, {});
          for (int size = 1; size <= 24; ++size) {
            const double figure = size * size * (1 + 0.2 * random.Unit());
            results.Add(solver, results.NumberOf({std::to_string(size), "x"}),
                        random.Chance(failure_rate) ? io::Measurement{.cause = io::Cause::kCrash}
                                                    : io::Measurement{figure, figure / 100});
          }
        }
        different += std::abs(Comparison::Of(results, test::AllOf(results), 0, 1).Sign());
      }
      EXPECT_LE(different, 0.075 * kTrials) << static_cast<int>(measure) << " " << failure_rate;
      EXPECT_GE(different, failure_rate == 0 ? 0.01 * kTrials : 0) << static_cast<int>(measure);
    }
  }
}

TEST_F(Scores, OneCrashDoesNotHideThatEveryOtherRunIsWorse) {
  std::vector<int> moves(30);
  for (size_t index = 0; index < moves.size(); ++index) moves[index] = 100010 + index % 3;
  moves[7] = kFailed;
  Enter("good", std::vector(30, 100000));
  Enter("poor", moves);
  const Scoreboard board = Board();
  EXPECT_EQ(board.standings()[1].against_leader.value().Verdict(), "worse");
  EXPECT_NEAR(board.standings()[1].success_score.mean(), 0.99989, 1e-5);
}

TEST_F(Scores, AQuickFailureNeverOutranksAnAnswer) {
  Enter("fails", {0, kFailed}, 1);
  Enter("answers", {0, 5}, 9);
  const Scoreboard board = Board({{"1", {0}}});
  EXPECT_EQ(board.standings()[0].score.mean(), board.standings()[1].score.mean());
  EXPECT_EQ(board.standings()[0].label, "answers");
}

TEST_F(Scores, TheStarsNoteIsNoListInMarkdown) {
  Enter("a", {1, kFailed});
  Enter("b", {1, 1});
  EXPECT_THAT(ToMarkdown(StandingsTable({Board()})), HasSubstr("\n\\* Over only"));
}

TEST_F(Scores, AnIntervalNeverContradictsItsVerdict) {
  Enter("works", {1, 1, 1});
  Enter("crashes", {kFailed, kFailed, kFailed});
  EXPECT_THAT(ToText(StandingsTable({Board()})),
              testing::AllOf(HasSubstr("every run failed"), testing::Not(HasSubstr("-1.0000"))));
}

TEST_F(Scores, MeansOverDifferentCasesAreMarkedAndDoNotChooseTheLeader) {
  Enter("steady", {10, 10, 10, 10});
  Enter("lucky", {11, 11});
  // The record makes the last two cases hard for whoever runs them.
  const Scoreboard board = Board({{"2", {1}}, {"3", {1}}});
  EXPECT_EQ(board.standings()[0].label, "steady");
  EXPECT_GT(board.standings()[1].score.mean(), board.standings()[0].score.mean());
  EXPECT_THAT(ToText(StandingsTable({board})), HasSubstr("*0.9091  *11.00"));
}

TEST_F(Scores, OneThatIsClearlyBeatenOnSharedCasesDoesNotLeadWhateverElseItRan) {
  Enter("many", std::vector(30, 20));
  Enter("few", std::vector(6, 10));
  EXPECT_EQ(Board().standings()[0].label, "few");
}

TEST_F(Scores, NoneIsTheBestIfEachIsClearlyBeatenOnItsOwnCases) {
  for (const char* spec : {"a", "b", "c"}) Enter(spec, {});
  for (int index = 0; index < 18; ++index) {
    const int puzzle = results.NumberOf({std::to_string(index), "x"});
    results.Add(index % 3, puzzle, {.value = 1});
    results.Add((index + 1) % 3, puzzle, {.value = 2});
  }
  EXPECT_EQ(BestOf(results, test::AllOf(results), std::array{0, 1, 2}), std::nullopt);
  EXPECT_EQ(BestOf(results, test::AllOf(results), std::array{2, 1}), 1);
}

TEST_F(Scores, AListOfWorstCasesThatIsCutAmongEqualsSaysSo) {
  for (int copy = 0; copy < 13; ++copy)
    Enter(std::to_string(copy), std::vector(5, copy == 0 ? 1 : 2));
  EXPECT_THAT(ToText(WorstCaseTable(Summary::Of(results, {Board().selection()}).value())),
              HasSubstr("and 2 more as bad"));
}

TEST_F(Scores, OfAMaximisedValueAreItsShareOfTheBestOrItsRank) {
  for (const bool by_rank : {false, true}) {
    results = Results({io::Objective::Kind::kMaximise, by_rank});
    Enter("low", {1});
    Enter("high", {10});
    Enter("middle", {2});
    Enter("failed", {kFailed});
    EXPECT_EQ(Board().standings()[1].score.mean(), by_rank ? 0.75 : 0.2);
    EXPECT_EQ(Board().standings()[2].score.mean(), by_rank ? 0.5 : 0.1);
  }
}

TEST_F(Scores, AreGroupedByBinsOfAFeature) {
  Enter("a", {1, 1, 1, 1, 1, 1, 2, 2});
  Enter("b", std::vector(8, 1));
  const io::Table table =
      GroupTable({Board()}, GroupByFeature(Board(), Board().standings(), "size"));
  EXPECT_THAT(table.columns,
              ElementsAre("strategy", "0 to 1 (2)", "2 to 3 (2)", "4 to 5 (2)", "6 to 7 (2)"));
  EXPECT_EQ(ToCsv(table.rows[0]) + ToCsv(table.rows[1]), "b,1,1,1,1\na,1,1,1,0.5\n");
  EXPECT_THAT(Vocabulary::Of(results, Board().selection()).Check("girth").ToString(),
              HasSubstr("there are size"));
}

TEST(Conditions, HoldOnTheRightSideOfEachBoundary) {
  const io::CaseRecord puzzle{"", "", io::Shared(io::Features{{"size", 5}})};
  const auto parse = [](const std::string& text) {
    return Filter::Parse({&text, 1}, {{"size"}, {"mode"}});
  };
  EXPECT_TRUE(parse("mode=fast")->Admits(io::SolverRecord{.parameters = {{"mode", "fast"}}}));
  EXPECT_FALSE(parse("mode!=fast")->Admits(io::SolverRecord{.parameters = {{"mode", "fast"}}}));
  for (const std::string yes : {"size=5", "size>=5", " size <= 5 ", "size!=4", "size>4,size<6"}) {
    EXPECT_TRUE(parse(yes)->Admits(puzzle)) << yes;
  }
  for (const std::string no : {"size==4", "size>5", "size<5", "size!=5", "size>4,size>6"}) {
    EXPECT_FALSE(parse(no)->Admits(puzzle)) << no;
  }
  for (const std::string bad : {"size", "size=>5", "size<x", "girth=1", "mode<fast"})
    EXPECT_FALSE(parse(bad).ok()) << bad;
}

}  // namespace
}  // namespace shunt::lab
