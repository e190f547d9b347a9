#include "tests/support/lab_fixture.h"
#include "tests/support/puzzles.h"

namespace shunt::cli {
namespace {

using io::Json;
using test::kSeedsOnly;
using test::RunsIn;
using testing::HasSubstr;

class Habits : public test::LabFixture {
 protected:
  // Its score is the first argument, and up to 99 more by the case and the second.
  Habits() {
    folder.WriteScript("noisy",
                       "echo Score = $(($1 + $(echo $2 $3 | cksum | cut -c 4-5 | sed s/^0//)))");
  }
};

TEST_F(Habits, RepeatsAreRunsButTheCaseIsTheUnit) {
  const std::string command = kSeedsOnly +
                              "--seeds 1..4 --strategy 'a=exec:./noisy 900 {seed}' 'b=exec:./noisy "
                              "100 {seed}' --resume --repeats ";
  JsonOf(command + "2");
  const Json found = JsonOf(command + "5");
  EXPECT_EQ(found["reused"], 16);
  EXPECT_EQ(found["strategies"][1]["runs"], 20);
  EXPECT_EQ(found["strategies"][1]["against_leader"]["cases"], 4);
  EXPECT_EQ(LeaderOf(command + "1")["runs"], 4);
}

TEST_F(Habits, ABaselineIsWhatTheOthersAreMeasuredAgainstInTheReportToo) {
  const Json found = JsonOf(kSeedsOnly +
                            "--seeds 1..8 --baseline old --strategy 'new=exec:./noisy 900 "
                            "{case_seed}' 'old=exec:./noisy 100 {case_seed}'");
  EXPECT_EQ(found["strategies"][0]["against_baseline"]["verdict"], "better");
  EXPECT_EQ(LeaderOf("shunt report runs")["against_baseline"],
            found["strategies"][0]["against_baseline"]);
  EXPECT_THAT(folder.Shell("shunt report runs --baseline new").out, HasSubstr("  worse\n"));
}

TEST_F(Habits, UntilClearStopsALoserAndGoesOnWithTheRest) {
  const std::string command = kSeedsOnly +
                              "--seeds 1..60 --resume --until-clear --strategy 'a=exec:./noisy 900 "
                              "{case_seed}' 'c=exec:./noisy 800 {case_seed} c' ";
  EXPECT_LE(JsonOf(command)["cases"], 30);
  const Json found = JsonOf(command + "'b=exec:./noisy 900 {case_seed} b'")["strategies"];
  EXPECT_EQ(found[1]["runs"], 60);
  EXPECT_EQ(found[1]["against_leader"]["verdict"], "no clear difference");
  EXPECT_LE(found[2]["runs"], 30);
  EXPECT_EQ(found[2]["against_leader"]["verdict"], "worse");
  EXPECT_EQ(JsonOf("shunt report runs")["strategies"][1]["against_leader"]["low"],
            found[1]["against_leader"]["low"]);
}

TEST_F(Habits, FailuresAreRetriedOnlyWhenAsked) {
  folder.WriteScript("flaky", "[ $1 = 1 ] || [ -e mended ] && echo Score = 1");
  const std::string command = kSeedsOnly + "--seeds 1..3 --strategy 'exec:./flaky {case_seed}'";
  EXPECT_EQ(LeaderOf(command)["failures"], 2);
  folder.Write("mended", "");
  EXPECT_EQ(LeaderOf(command + " --resume")["failures"], 2);
  EXPECT_THAT(folder.Shell(command + " --retry-failed").out, HasSubstr("Runs: 2 made, 1 reused."));
  EXPECT_EQ(LeaderOf("shunt report runs")["failures"], 0);
}

TEST_F(Habits, AMemoryLimitHoldsForCommandsAndForOurOwnStrategies) {
  const std::string options =
      "shunt compare --game piecemover --size 12 --seeds 1 --work-limit 300 --strategy anneal ";
  const Json limited = JsonOf(
      options +
      "'exec:dd if=/dev/zero of=/dev/null bs=400M' --time-limit 500 --memory-limit 300 --out a")
      ["strategies"];
  EXPECT_EQ(limited[0]["mean_moves"], LeaderOf(options + "--out b")["mean_moves"]);
  EXPECT_GT(limited[0]["peak_mb"], 1);
  EXPECT_EQ(limited[1]["causes"]["too much memory"], 1);
}

TEST_F(Habits, EveryRunCanBeLookedAtUnlessNothingIsKept) {
  folder.WriteScript("crash", "echo half; seq 9999 >&2; echo last words >&2; exit 3");
  const std::string command =
      "shunt compare --game piecemover --size 9 --seeds 4..5 --strategy gather mine=exec:./crash "
      "--out ";
  JsonOf(command + "runs");
  EXPECT_EQ(folder.Shell("shunt show runs 5 --input").out,
            folder.Shell("shunt generate piecemover --size 9 --seed 5").out);
  EXPECT_EQ(
      folder.Shell("shunt verify <(shunt show runs 5 --input) <(shunt show runs 5 --answer)").exit,
      0);
  EXPECT_THAT(folder.Shell("shunt show runs 4 --strategy mine").out,
              testing::AllOf(HasSubstr("crash (exit code 3)"), HasSubstr("answer\nhalf\n"),
                             testing::EndsWith("last words\n")));
  EXPECT_THAT(folder.Shell("shunt show runs 5 -o page.html && cat page.html").out,
              HasSubstr("\"valid\":true"));
  EXPECT_THAT(Refusal("shunt show runs 6"), HasSubstr("no case '6'"));
  JsonOf(command + "bare --no-keep");
  EXPECT_THAT(Refusal("shunt show bare 5 --answer"), HasSubstr("not kept"));
}

TEST_F(Habits, EachKindOfCrashIsListedWithItsLastLine) {
  folder.WriteScript(
      "crash",
      "seq 999 >&2; case $1 in 1|2) echo \"IndexError: $1\";; *) echo KeyError;; esac >&2; exit 1");
  const std::string text =
      folder.Shell(kSeedsOnly + "--seeds 1..3 --strategy 'exec:./crash {case_seed}'").out;
  EXPECT_THAT(text, testing::AllOf(testing::ContainsRegex("2  0001.txt.*IndexError: 1"),
                                   testing::ContainsRegex("1  0003.txt.*KeyError")));
}

TEST_F(Habits, ASweepWhoseEveryRunFailsHasNoBest) {
  const test::Finished run = folder.Shell(
      "shunt sweep --game custom --maximise --seeds 1..9 --strategy 'exec:false {x}' --param "
      "x=1..9 --runs 40 --out runs");
  EXPECT_EQ(run.exit, 4);
  EXPECT_THAT(run.out, testing::Not(HasSubstr("Best:")));
  EXPECT_EQ(JsonOf("shunt report runs")["best"], nullptr);
}

TEST_F(Habits, ASolverGetsWholeNumbersInFullAndACoarseRangeDrawsAWarning) {
  const std::string sweep =
      "shunt sweep --game custom --maximise --seeds 1..3 --method grid --out runs --strategy "
      "'exec:echo Score = 1 {n}' --param ";
  EXPECT_THAT(folder.Shell(sweep + "n=1..100000000000000:log").out, HasSubstr(" 100000000000000 "));
  EXPECT_THAT(folder.Shell(sweep + "n=0..1").err, HasSubstr("write 0.0..1.0"));
}

TEST_F(Habits, FlagsTakeOnlyWhatIsTheirs) {
  folder.Write("[a,b]", test::kNearWin);
  EXPECT_EQ(JsonOf("shunt solve '[a,b]'")["file"], "[a,b]");
  const std::string command = kSeedsOnly + "--seeds 1..2 --strategy 'exec:./noisy 5 caf\xe9'";
  JsonOf(command);
  EXPECT_EQ(JsonOf(command + " --resume")["reused"], 2);
  EXPECT_EQ(RunsIn(folder, "runs").size(), 2);
}

}  // namespace
}  // namespace shunt::cli
