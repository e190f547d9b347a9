#include <map>
#include <set>

#include "gmock/gmock.h"
#include "io/json.h"
#include "tests/support/process.h"
#include "tests/support/puzzles.h"
#include "tests/support/run_logs.h"

namespace shunt::cli {
namespace {

using io::Json;
using test::OutcomesIn;
using test::RunsIn;
using testing::HasSubstr;

const std::string kAnneal =
    "--game piecemover --size 10 --seeds 1..30 --work-limit 100 --strategy anneal --param "
    "first_temperature=0.1..8:log ";
// Its answers have one wasted move for each unit that x is from 37 and y from 2.
const std::string kBowl =
    "--cases cases --strategy 'exec:./bowl {x} {y}' --param x=0..100 --param y=9,5,2,0 ";

class Sweep : public testing::Test {
 protected:
  Sweep() {
    for (int copy = 10; copy < 40; ++copy)
      folder.Write("cases/" + std::to_string(copy), test::kNearlyJoined);
    folder.WriteScript("bowl",
                       "x=$(($1 - 37)) y=$(($2 - 2))\nyes 0 0 NORTH | head -n $((${x#-} + ${y#-} + "
                       "20))\necho 0 0 EAST");
  }

  Json Run(const std::string& arguments) const {
    const test::Finished run = folder.Shell("shunt sweep --json " + arguments);
    EXPECT_EQ(run.exit, 0) << run.err;
    return Json::parse(run.out);
  }

  std::map<std::string, std::set<std::string>> CasesBySpec() const {
    std::map<std::string, std::set<std::string>> cases;
    for (const io::RunRecord& run : RunsIn(folder, "runs")) {
      EXPECT_TRUE(cases[run.solver.id.identity].insert(run.puzzle.name).second) << "run twice";
    }
    return cases;
  }

  test::Folder folder;
};

TEST_F(Sweep, TheGuidedSearchFindsTheBottomOfABowlWithinItsBudget) {
  const Json found = Run(kBowl + "--runs 250 --out runs");
  EXPECT_THAT(found["best"], testing::MatchesRegex("exec:./bowl 3[6-8] 2"));
  EXPECT_EQ(found["beats_defaults"], true);
  EXPECT_EQ(found["runs"], RunsIn(folder, "runs").size());
  EXPECT_LE(found["runs"], 250);
}

TEST_F(Sweep, NothingIsRunTwiceEvenWhenTheBudgetExceedsTheSpace) {
  Run("--cases cases --strategy 'exec:./bowl {x} 2' --param x=36..38 --runs 5000 --out runs");
  EXPECT_EQ(CasesBySpec().size(), 3);
}

TEST_F(Sweep, TheFinalistsShareTheirCasesAndTheCheckUsesOthers) {
  const Json found =
      Run("--cases cases --strategy 'exec:./bowl 37 2 {idle}' --param idle=1..99 --work-limit 1 "
          "--runs 120 --out runs");
  auto cases = CasesBySpec();
  std::set<std::string> searched = cases[found["best"]];
  std::erase_if(searched, [](const std::string& name) { return std::stoi(name) % 3 == 2; });
  int finalists = 0;
  for (const auto& [spec, names] : cases) {
    finalists +=
        std::includes(names.begin(), names.end(), searched.begin(), searched.end()) ? 1 : 0;
    if (found["best"] == spec.c_str() || found["defaults"] == spec.c_str()) continue;
    for (const std::string& name : names) EXPECT_NE(std::stoi(name) % 3, 2) << spec;
  }
  EXPECT_GE(finalists, 2);
  EXPECT_EQ(found["beats_defaults"], false);
}

TEST_F(Sweep, AResumedSweepEqualsAnUnbrokenOneOnAnyNumberOfJobs) {
  const Json unbroken = Run(kAnneal + "--runs 90 --jobs 1 --out unbroken");
  Run(kAnneal + "--runs 90 --jobs 2 --out runs");
  ASSERT_EQ(folder.Shell("sed -i '30,$d' runs/runs-*").exit, 0);
  EXPECT_EQ(Run(kAnneal + "--runs 90 --jobs 2 --out runs")["best"], unbroken["best"]);
  EXPECT_EQ(OutcomesIn(folder, "runs"), OutcomesIn(folder, "unbroken"));
}

TEST_F(Sweep, ALargerBudgetGoesOnFromTheSmallerOnesRuns) {
  const int first = Run(kAnneal + "--runs 60 --out runs")["runs"];
  const int second = Run(kAnneal + "--runs 120 --out runs")["runs"];
  EXPECT_LT(RunsIn(folder, "runs").size(), second + first / 2);
}

TEST_F(Sweep, AGridTriesEveryCombinationAndSpellsOutTheWinner) {
  const std::string grid =
      "--game straightline --seeds 1..6 --strategy beam --param width=1,64 --param horizon=0,1 "
      "--out runs";
  const Json found = Run(grid);
  EXPECT_EQ(found["strategies"].size(), 4);
  EXPECT_THAT(found["best"], testing::MatchesRegex("beam:width=(1|64),horizon=0"));
  EXPECT_THAT(folder.Shell("shunt sweep " + grid).out,
              testing::AnyOf(HasSubstr("no better than"), HasSubstr("nothing tried was better")));
}

TEST_F(Sweep, RandomSearchAndABudgetOfTimeWork) {
  EXPECT_GT(Run(kAnneal + "--method random --runs 90 --out random")["strategies"].size(), 5);
  EXPECT_EQ(Run(kAnneal + "--seconds 0.05 --out timed")["finished"], true);
}

TEST_F(Sweep, StepsAndConditionsChooseWhatIsTried) {
  const Json found =
      Run("--cases cases --strategy 'exec:./bowl {x} {y} {kind}' --method grid --out runs "
          "--param 'x=27..49:5 if kind=b,c' 'y=2,3 if x=37' kind=a,b,c");
  std::set<std::string> tried;
  for (const Json& row : found["strategies"])
    tried.insert(row["spec"].get<std::string>().substr(12));
  EXPECT_THAT(tried, testing::UnorderedElementsAre("37 2 a", "27 2 b", "32 2 b", "37 2 b", "37 3 b",
                                                   "42 2 b", "47 2 b", "27 2 c", "32 2 c", "37 2 c",
                                                   "37 3 c", "42 2 c", "47 2 c"));
  // Five steps from the bottom cost five moves more than its 21.
  EXPECT_NEAR(found["effects"]["parameters"][0]["levels"][1]["change"].get<double>() -
                  found["effects"]["parameters"][0]["levels"][2]["change"].get<double>(),
              5.0 / 21, 1e-3);
}

TEST_F(Sweep, ABaselineThatFitsIsTheFirstTrialAndIsNotLost) {
  folder.WriteScript("needle",
                     "[ $1 = x=0.8137 ] && echo Score = 900 || echo Score = $((100 + $2))");
  const Json found =
      Run("--game custom --maximise --seeds 1..9 --runs 60 --jobs 1 --out runs --strategy "
          "'exec:./needle x={x} {y}' "
          "--param x=0.0..1.0 y=0..99 --baseline 'exec:./needle x=0.8137 7'");
  EXPECT_EQ(RunsIn(folder, "runs").front().solver.spec, "exec:./needle x=0.8137 7");
  EXPECT_THAT(found["best"], HasSubstr("x=0.8137"));
  const std::string own =
      "--game straightline --seeds 1..9 --strategy beam --param width=1..300 --runs 20 --jobs 1 "
      "--baseline beam:width=137 --out own";
  Run(own);
  EXPECT_EQ(RunsIn(folder, "own").front().solver.spec, "beam:width=137");
}

TEST_F(Sweep, TimeIsTunedWhenAskedOrWhenOnlyFailuresDiffer) {
  folder.WriteScript("nap",
                     "case $1 in broken) exit 1;; slow) sleep 0.3;; esac; [ $1 = slow ] && echo "
                     "Score = $2 || echo Score = 1");
  const std::string sweep =
      "--game custom --maximise --seeds 1..3 --param mode=slow,broken,quick --out runs --strategy "
      "'exec:./nap {mode} ";
  EXPECT_THAT(Run(sweep + "1'")["best"], HasSubstr("quick"));
  EXPECT_THAT(Run(sweep + "1' --tune value")["best"], HasSubstr("slow"));
  EXPECT_THAT(Run(sweep + "2'")["best"], HasSubstr("slow"));
  EXPECT_THAT(Run(sweep + "2' --tune time")["best"], HasSubstr("quick"));
}

TEST_F(Sweep, MistakesAreRefusedBeforeAnythingRuns) {
  for (const std::string parameter :
       {"widht=1", "width=0,1", "width=1..1e9", "width=9..1", "width=1.5..3", "width",
        "horizon=0..9:log", "width=1..9:0", "width=1..9:20", "width=1..9:0.5",
        "'width=1,2 if girth=1'", "'width=1,2 if width=1'",
        "'width=1,2 if horizon=3' horizon=1,2"}) {
    EXPECT_EQ(
        folder
            .Shell(
                "shunt sweep --game straightline --seeds 1..3 --strategy beam --out runs --param " +
                parameter)
            .exit,
        2)
        << parameter;
  }
  EXPECT_THAT(folder.Shell("shunt sweep " + kBowl + "--param z=1 --out runs").err,
              HasSubstr("has no {z}"));
  EXPECT_FALSE(folder.Has("runs"));
}

TEST_F(Sweep, AValueIsOneArgumentThatNoShellReads) {
  folder.WriteScript("note", R"(printf '%s\n' "$1" >> seen; echo 0 0 EAST)");
  Run("--cases cases --strategy 'exec:./note {x}' --param 'x=a b; $(touch hacked)' --out runs");
  EXPECT_THAT(folder.Read("seen"), testing::StartsWith("a b; $(touch hacked)\n"));
  EXPECT_FALSE(folder.Has("hacked"));
}

}  // namespace
}  // namespace shunt::cli
