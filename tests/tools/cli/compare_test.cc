#include <csignal>
#include <filesystem>

#include "absl/strings/str_cat.h"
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
const std::string kGated = kCompare + "exec:./gate --time-limit 500 --seeds 1..6 --jobs 1 ";

class Compare : public testing::Test {
 protected:
  Json Strategies(const std::string& command) const {
    const Finished run = folder.Shell(command + " --json");
    EXPECT_EQ(run.exit, 0) << run.err;
    return Json::parse(run.out)["strategies"];
  }

  // Signals an experiment while the solver `gate` is held up on its third case.
  Finished Interrupt(int signal) const {
    folder.WriteScript("gate", R"(echo >>calls
      while [ -e hold ] && [ $(wc -l <calls) -ge 3 ]; do touch held; sleep 0.02; done)");
    folder.Write("hold", "");
    test::Process process(
        folder, {"sh", "-c", "PATH=$(dirname \"$0\"):$PATH; exec " + kGated + "--out runs",
                 test::ProgramPath()});
    EXPECT_TRUE(test::Eventually([&] { return folder.Has("held"); }));
    process.Signal(signal);
    Finished finished = process.Wait();
    std::filesystem::remove(folder / "hold");
    return finished;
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
  ASSERT_EQ(RunsIn(folder, "runs").size(), 6);
  ASSERT_EQ(folder.Shell("truncate -s -20 runs/runs-*.jsonl").exit, 0);
  Strategies(kGated + "--out runs --resume");
  Strategies(kGated + "--out unbroken");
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
  Strategies(kCompare +
             "anneal:first_temperature=1 anneal:first_temperature=2 --seeds 1..5 --out runs");
  EXPECT_EQ(RunsIn(folder, "runs").size(), 15);
}

TEST_F(Compare, TwoProcessesOnOneFolderMakeEachRunOnce) {
  const std::string command = kCompare + "--seeds 1..20 --out runs";
  EXPECT_EQ(folder.Shell(command + " & " + command + " && wait $!").exit, 0);
  EXPECT_EQ(RunsIn(folder, "runs").size(), 40);
}

TEST_F(Compare, AChangedCaseOrSolverIsRunAgain) {
  const std::string command = "shunt compare --cases cases --strategy exec:./mine --out runs";
  folder.Write("cases/a.txt", test::kNearlyJoined);
  folder.WriteScript("mine", "echo 0 0 EAST");
  EXPECT_EQ(Strategies(command)[0]["mean_moves"], 1);
  folder.WriteScript("mine", "echo 0 0 NORTH 0 0 EAST");
  EXPECT_EQ(Strategies(command)[0]["mean_moves"], 2);
  EXPECT_THAT(Strategies("shunt report runs")[1]["label"], "exec:./mine@2");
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
  for (const Json& strategy : Strategies("shunt compare --cases cases --time-limit 500 --out runs "
                                         "--strategy 'exec:shunt solve -' "
                                         "exec:./crash exec:yes 'exec:echo 0 \\;touch hacked'")) {
    causes[strategy["spec"]] = strategy["causes"];
  }
  EXPECT_EQ(causes["exec:shunt solve -"], Json::object());
  EXPECT_EQ(causes["exec:./crash"]["crash"], 1);
  EXPECT_EQ(Strategies("shunt compare --cases cases --time-limit 0.1 --out slow --strategy "
                       "'exec:sleep 9999'")[0]["causes"]["timeout"],
            1);
  EXPECT_EQ(causes["exec:yes"]["too much output"], 1);
  EXPECT_EQ(causes["exec:echo 0 \\;touch hacked"]["wrong answer"], 1);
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
  EXPECT_THAT(folder.Shell("shunt report 1 --where 'size>4'").err, HasSubstr("no case meets"));
}

TEST_F(Compare, MergedFoldersKeepTheirOwnCasesOfOneName) {
  for (const std::string size : {"8", "9"})
    Strategies(
        absl::StrCat("shunt compare --game piecemover --seeds 1..2 --strategy gather --size ", size,
                     " --out ", size));
  const Finished run = folder.Shell("shunt report 8 9");
  EXPECT_THAT(run.out, HasSubstr("Scoreboard: 4 cases"));
  EXPECT_EQ(run.err, "");
}

TEST_F(Compare, RefusesATableThatIsNewerOrDamaged) {
  Strategies(kCompare + "--seeds 1..2 --out runs");
  folder.Write("best.json", R"({"format":4})");
  EXPECT_THAT(folder.Shell("shunt report runs --best-known best.json").err,
              HasSubstr("from a newer shunt"));
  for (const std::string moves : {"5e27", "4294967301", "5.5", "-1"}) {
    folder.Write("best.json",
                 R"({"format":1,"best_known":[{"fingerprint":"a","case":"b","spec":"c","moves":)" +
                     moves + "}]}");
    EXPECT_THAT(folder.Shell("shunt report runs --best-known best.json").err,
                HasSubstr("expected a count"));
  }
  const std::string deep = std::string(200'000, '[') + std::string(200'000, ']');
  folder.Write("best.json", R"({"best_known":)" + deep + R"(,"format":1,"more":0})");
  EXPECT_THAT(folder.Shell("shunt report runs --best-known best.json").err,
              HasSubstr("nested too deeply"));
}

}  // namespace
}  // namespace shunt::cli
