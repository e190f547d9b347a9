#include <csignal>

#include "gmock/gmock.h"
#include "io/json.h"
#include "tests/support/process.h"
#include "tests/support/puzzles.h"
#include "tests/support/run_logs.h"

namespace shunt::cli {
namespace {

using io::Json;
using test::Finished;
using test::OutcomesIn;
using test::RunsIn;
using testing::HasSubstr;

const std::string kCompare =
    "shunt compare --game piecemover --size 12 --work-limit 300 --strategy gather anneal ";

class Compare : public testing::Test {
 protected:
  Json Strategies(const std::string& command) const {
    const Finished run = folder.Shell(command + " --json");
    EXPECT_EQ(run.exit, 0) << run.err;
    return Json::parse(run.out)["strategies"];
  }

  // Starts a long experiment, and signals it once a few runs are logged.
  Finished Interrupt(int signal) const {
    test::Process process(folder, {test::ProgramPath(), "compare", "--game", "piecemover", "--size",
                                   "12", "--work-limit", "300", "--strategy", "gather", "anneal",
                                   "--seeds", "1..20000", "--out", "runs"});
    EXPECT_TRUE(test::Eventually([&] { return RunsIn(folder, "runs").size() >= 4; }));
    process.Signal(signal);
    return process.Wait();
  }

  test::Folder folder;
};

TEST_F(Compare, ScoresEachStrategyAndReportRebuildsTheSame) {
  const Json strategies = Strategies(kCompare + "--seeds 1..8 --out runs");
  ASSERT_EQ(strategies.size(), 2);
  EXPECT_EQ(strategies[0]["spec"], "anneal");
  EXPECT_EQ(strategies[0]["score"], 1);
  EXPECT_EQ(strategies[1]["runs"], 8);
  EXPECT_EQ(strategies[1]["failures"], 0);
  EXPECT_EQ(strategies[1]["against_leader"]["verdict"], "worse");
  const Json rebuilt = Strategies("shunt report runs");
  for (const char* field : {"spec", "score", "mean_moves"})
    EXPECT_EQ(rebuilt[1][field], strategies[1][field]);
}

TEST_F(Compare, InterleavesTheStrategiesAndAlternatesWhichGoesFirst) {
  Strategies(kCompare + "--seeds 1..2 --jobs 1 --out runs");
  std::string order;
  for (const io::RunRecord& run : RunsIn(folder, "runs"))
    order += run.puzzle.name.substr(3, 1) + run.solver.spec[0];
  EXPECT_EQ(order, "1g1a2a2g");
}

TEST_F(Compare, JobsAndShardsChangeNothingUnderAWorkLimit) {
  Strategies(kCompare + "--seeds 1..7 --jobs 1 --out one");
  Strategies(kCompare + "--seeds 1..7 --jobs 2 --out two");
  for (const char* shard : {"1/3", "3/3", "2/3"})
    Strategies(kCompare + "--seeds 1..7 --out shards --shard " + shard);
  EXPECT_EQ(OutcomesIn(folder, "one").size(), 14);
  EXPECT_EQ(OutcomesIn(folder, "two"), OutcomesIn(folder, "one"));
  EXPECT_EQ(OutcomesIn(folder, "shards"), OutcomesIn(folder, "one"));
}

TEST_F(Compare, CtrlCKeepsTheRunsAndReportsOnThem) {
  const Finished run = Interrupt(SIGINT);
  EXPECT_EQ(run.exit, 4);
  EXPECT_THAT(run.out, HasSubstr("Scoreboard"));
  EXPECT_THAT(run.err, HasSubstr("the same command goes on"));
}

TEST_F(Compare, ResumesAfterAKillAndATornLineToTheSameResults) {
  Interrupt(SIGKILL);
  const std::string seeds = "--seeds 1.." + std::to_string(RunsIn(folder, "runs").size() / 2 + 6);
  ASSERT_EQ(folder.Shell("truncate -s -20 runs/runs-*.jsonl").exit, 0);
  Strategies(kCompare + seeds + " --out runs");
  Strategies(kCompare + seeds + " --out unbroken");
  EXPECT_EQ(OutcomesIn(folder, "runs"), OutcomesIn(folder, "unbroken"));
}

TEST_F(Compare, ReadsLogsWithAnyLineEndsAndNamesADamagedLine) {
  Strategies(kCompare + "--seeds 1..3 --out runs");
  const test::Finished run = folder.Shell(
      R"(sed -zi 's/\n/\r\nrubbish\r\n/; s/}\n/}\r/g' runs/runs-*; shunt report runs)");
  EXPECT_THAT(run.err, HasSubstr(".jsonl:2: this is not a whole run"));
  EXPECT_EQ(RunsIn(folder, "runs").size(), 6);
}

TEST_F(Compare, ResumesAfterAFullDisk) {
  const Finished full =
      folder.Shell("(ulimit -f 2; " + kCompare + "--seeds 1..9 --out runs >/dev/null)");
  EXPECT_EQ(full.exit, 2);
  EXPECT_THAT(full.err, HasSubstr("cannot write"));
  Strategies(kCompare + "--seeds 1..9 --out runs");
  EXPECT_EQ(RunsIn(folder, "runs").size(), 18);
}

TEST_F(Compare, RefusesOtherSettingsByName) {
  Strategies(kCompare + "--seeds 1..2 --out runs");
  const Finished run = folder.Shell(kCompare + "--seeds 1..2 --out runs --seed 5");
  EXPECT_EQ(run.exit, 2);
  EXPECT_THAT(run.err, HasSubstr("its runs have --seed 1, not 5"));
  EXPECT_THAT(folder.Shell(kCompare + "--seeds 1..2 --out runs --colours 2").err,
              HasSubstr("--colours unset, not 2"));
}

TEST_F(Compare, MoreSeedsAndStrategiesReuseWhatIsThere) {
  Strategies(kCompare + "--seeds 1..3 --out runs");
  Strategies(kCompare + "anneal:heat=1 anneal:heat=2 --seeds 1..5 --out runs");
  EXPECT_EQ(RunsIn(folder, "runs").size(), 15);
}

TEST_F(Compare, TwoProcessesOnOneFolderMakeEachRunOnce) {
  const std::string command = kCompare + "--seeds 1..20 --out runs";
  EXPECT_EQ(folder.Shell(command + " & " + command + " && wait $!").exit, 0);
  EXPECT_EQ(RunsIn(folder, "runs").size(), 40);
}

TEST_F(Compare, AChangedCaseOrSolverIsRunAgainWithAWarning) {
  const std::string command = "shunt compare --cases cases --strategy exec:./mine --out runs";
  folder.Write("cases/a.txt", test::kNearlyJoined);
  folder.WriteScript("mine", "echo 0 0 EAST");
  EXPECT_EQ(Strategies(command)[0]["mean_moves"], 1);
  folder.WriteScript("mine", "echo 0 0 NORTH 0 0 EAST");
  EXPECT_THAT(folder.Shell(command).err, HasSubstr("a different build"));
  EXPECT_EQ(Strategies(command)[0]["mean_moves"], 2);
  EXPECT_THAT(Strategies("shunt report runs")[1]["label"], HasSubstr("[build "));
  folder.Write("cases/a.txt", "2\n10\n01\n");
  EXPECT_THAT(folder.Shell(command).err, HasSubstr("a.txt has changed"));
  EXPECT_EQ(Strategies("shunt report runs")[0]["runs"], 1);
}

TEST_F(Compare, RecordsProcessorTimeAndWarnsOfTooManyJobs) {
  EXPECT_THAT(folder.Shell(kCompare + "--seeds 1..2 --threads 2 --jobs $(nproc) --out runs").err,
              HasSubstr("jobs times threads"));
  const Json sleeper = Strategies(
      "shunt compare --game piecemover --seeds 1..1 --strategy 'exec:sleep 1' --out sleep")[0];
  EXPECT_GT(sleeper["median_seconds"], 0.9);
  EXPECT_LT(sleeper["cpu_share"], 0.5);
  EXPECT_GT(RunsIn(folder, "runs").front().measurement.cpu_seconds, 0);
}

TEST_F(Compare, EachFaultOfAnOutsideSolverFailsThatRunAlone) {
  folder.Write("cases/$(touch hacked).txt", test::kNearlyJoined);
  folder.WriteScript("crash", "echo my last words >&2; exit 9");
  std::map<std::string, Json> causes;
  for (const Json& strategy : Strategies(
           "shunt compare --cases cases --time-limit 3 --out runs --strategy 'exec:shunt solve -' "
           "exec:./crash 'exec:sleep 99' exec:yes 'exec:echo 0 ;touch hacked'")) {
    causes[strategy["spec"]] = strategy["causes"];
  }
  EXPECT_EQ(causes["exec:shunt solve -"], Json::object());
  EXPECT_EQ(causes["exec:./crash"]["crash"], 1);
  EXPECT_EQ(causes["exec:sleep 99"]["timeout"], 1);
  EXPECT_EQ(causes["exec:yes"]["too much output"], 1);
  EXPECT_EQ(causes["exec:echo 0 ;touch hacked"]["wrong answer"], 1);
  EXPECT_THAT(folder.Shunt({"report", "runs"}).out, HasSubstr("my last words"));
  EXPECT_FALSE(folder.Has("hacked"));
}

TEST_F(Compare, ABadFileIsNamedAndDoesNotStopTheRest) {
  folder.Write("cases/a.txt", "hello");
  folder.Write("cases/b.txt", test::kNearWin);
  const Finished run =
      folder.Shunt({"compare", "--cases", "cases", "--strategy", "ida", "--out", "runs"});
  EXPECT_EQ(run.exit, 2);
  EXPECT_THAT(run.err, HasSubstr("a.txt:1:"));
  EXPECT_EQ(RunsIn(folder, "runs").size(), 1);
}

TEST_F(Compare, KeepsABestKnownTableAndRescoresOldRunsAgainstIt) {
  const std::string gather =
      "shunt compare --game piecemover --size 12 --seeds 1..3 --strategy gather --out old "
      "--best-known best.json";
  EXPECT_EQ(Strategies(gather)[0]["score"], 1);
  const Json score =
      Strategies(kCompare + "--seeds 1..3 --out new --best-known best.json")[1]["score"];
  EXPECT_LT(score, 1);
  EXPECT_EQ(Strategies("shunt report old --best-known best.json")[0]["score"], score);
  EXPECT_EQ(Strategies(gather)[0]["score"], score);
}

TEST_F(Compare, ReportMergesFoldersAndKeepsNamesAsText) {
  folder.Write("cases/=1+1,\"<b>|.txt", test::kNearWin);
  Strategies("shunt compare --cases cases --strategy ida --seed 1 --out 1");
  Strategies("shunt compare --cases cases --strategy ida --seed 2 --out 2");
  EXPECT_THAT(folder.Shell("shunt report 1 2 --format markdown").out,
              HasSubstr("| ida \\[seed 2\\] | 1 |"));
  EXPECT_THAT(folder.Shell("shunt report 1 --format runs-csv").out,
              HasSubstr("\n\"'=1+1,\"\"<b>|.txt\",ida,1,"));
  EXPECT_THAT(folder.Shell("shunt report 1 -o r.csv && cat r.csv").out,
              testing::StartsWith("spec,runs,score"));
  EXPECT_EQ(Strategies("shunt report 1 --where 'size>4'").size(), 0);
}

// Written by the first release. Every later one must read it.
TEST_F(Compare, ReadsFormatOne) {
  folder.Write(
      "runs/experiment.json",
      R"({"format":1,"settings":{"game":"piecemover","seed":"1","threads":"1","time-limit":"10","work-limit":"none"}})");
  folder.Write(
      "runs/runs-1-a.jsonl",
      R"({"case":"a.txt","fingerprint":"ae9d44351bda","spec":"anneal","identity":"anneal","build":"0","moves":4,"optimal":false,)"
      R"("lower_bound":1,"seconds":1.5,"cpu_seconds":1.5,"work":9,"features":{"size":4.0}})"
      "\n");
  folder.Write(
      "best.json",
      R"({"format":1,"best_known":[{"fingerprint":"ae9d44351bda","moves":1,"case":"a.txt","spec":"ida"}]})");
  EXPECT_EQ(Strategies("shunt report runs --best-known best.json")[0]["score"], 0.25);
  folder.Write("cases/a.txt", test::kNearlyJoined);
  Strategies("shunt compare --cases cases --strategy ida --out runs");
  EXPECT_EQ(Strategies("shunt report runs")[1]["score"], 0.25);
  folder.Write("best.json", R"({"format":2})");
  EXPECT_THAT(folder.Shell("shunt report runs --best-known best.json").err,
              HasSubstr("from a newer shunt"));
  for (const std::string moves : {"5e27", "4294967301", "5.5", "-1"}) {
    folder.Write("best.json",
                 R"({"format":1,"best_known":[{"fingerprint":"a","case":"b","spec":"c","moves":)" +
                     moves + "}]}");
    EXPECT_THAT(folder.Shell("shunt report runs --best-known best.json").err,
                HasSubstr("expected a count"));
  }
}

}  // namespace
}  // namespace shunt::cli
