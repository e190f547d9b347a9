#include <csignal>
#include <filesystem>
#include <memory>

#include "io/text.h"
#include "tests/support/lab_fixture.h"

namespace shunt::cli {
namespace {

using io::Json;
using test::kSeedsOnly;
using test::RunsIn;
using testing::HasSubstr;

class Trust : public test::LabFixture {
 protected:
  // Starts an experiment of one run, and waits until its solver has written its process id.
  std::unique_ptr<test::Process> Start(const std::string& solver) const {
    std::filesystem::remove(folder / "pid");
    auto lab = std::make_unique<test::Process>(
        folder, test::Arguments{"env", "--default-signal", test::ProgramPath(), "compare", "--game",
                                "custom", "--maximise", "--seeds", "1", "--time-limit", "500",
                                "--out", "runs", "--strategy", solver});
    EXPECT_TRUE(test::Eventually([&] { return !folder.Read("pid").empty(); }));
    return lab;
  }
};

TEST_F(Trust, FreshSetsAStrategysOldRunsAside) {
  const std::string command =
      "shunt compare --game straightline --seeds 1..2 --strategy g=greedy --out runs";
  JsonOf(command);
  EXPECT_EQ(JsonOf(command + " --fresh g")["reused"], 0);
  EXPECT_EQ(JsonOf(command)["reused"], 2);
  EXPECT_EQ(JsonOf("shunt report runs")["strategies"].size(), 1);
}

TEST_F(Trust, WhatIsPrivateStaysSo) {
  folder.Write("in/1.txt", "private");
  folder.WriteScript("mine", "echo made-up-$0 >&2; [ -z $1 ]");
  JsonOf("chmod 700 in; " + kSeedsOnly + "--cases in --strategy exec:true");
  EXPECT_EQ(folder.Shell("stat -c %a runs/inputs/*").out, "600\n");
  JsonOf(kSeedsOnly + "--cases in --no-keep --strategy exec:./mine 'exec:./mine fail'");
  ASSERT_EQ(folder.Shell("shunt report runs -o runs/page.html").exit, 0);
  ASSERT_THAT(folder.Read("runs/page.html"), HasSubstr("exec:./mine fail"));
  const test::Finished search = folder.Shell("grep -rl made-up- runs");
  EXPECT_EQ(search.exit, 1) << search.out;
}

TEST_F(Trust, ACaseNameOrAValueIsTextEvenInAShellsScript) {
  folder.Write("in/a $(touch hacked);'\"`touch hacked`.txt", "Score = 3");
  for (const std::string script : {R"("cat {case}")", R"("cat '{case}'")", R"('cat "{case}"')"}) {
    const test::Finished run =
        folder.Shunt({"compare", "--game", "custom", "--maximise", "--cases", "in", "--out", "runs",
                      "--json", "--strategy", "exec:sh -c " + script});
    EXPECT_EQ(Json::parse(run.out)["strategies"][0]["mean_value"], 3) << script;
  }
  EXPECT_FALSE(folder.Has("hacked"));
  EXPECT_THAT(Refusal(kSeedsOnly + "--seeds 1 --strategy 'exec:echo a | cat'"),
              HasSubstr("no shell runs"));
}

TEST_F(Trust, AClosedStreamOrAnEmptyValueSendsNothingToTheWrongPlace) {
  const std::string command =
      "shunt compare --game straightline --seeds 1 --strategy greedy --out runs ";
  EXPECT_THAT(Refusal(command + ">&-"), HasSubstr("stdout: cannot write"));
  EXPECT_EQ(folder.Read("runs/.lock"), "");
  for (const std::string flag : {"--best-known", "--where"})
    EXPECT_THAT(Refusal(command + flag + "= --json"), HasSubstr(flag + " is empty"));
}

TEST_F(Trust, AnAnswerOfAnySizeIsKeptWhole) {
  io::RunFolder runs = io::RunFolder::Lock(folder / "runs", {}, {}, {}, nullptr).value();
  io::RunRecord run;
  const io::Outputs outputs{std::string(io::kMaxFileBytes + 1, 'a'), "b"};
  ASSERT_TRUE(runs.Append(run, &outputs).ok());
  const io::Outputs back = RunsIn(folder, "runs").at(0).measurement.kept.Read().value();
  EXPECT_EQ(back.answer.size(), outputs.answer.size());
  EXPECT_EQ(back.errors, "b");
}

TEST_F(Trust, AStrategyWithSeveralThreadsIsMeasuredInAProcessOfItsOwn) {
  const std::string command =
      "shunt compare --game piecemover --size 12 --seeds 1 --work-limit 300 --strategy anneal ";
  EXPECT_EQ(LeaderOf(command + "--out one")["peak_mb"], nullptr);
  EXPECT_GT(LeaderOf(command + "--threads 2 --out two")["peak_mb"], 1);
}

TEST_F(Trust, ARunDuringWhichTheLabWasSuspendedIsMadeAgain) {
  folder.WriteScript("mine",
                     "if [ -e go ]; then echo Score = 1; exit; fi; echo $$ >pid; until [ -e go ]; "
                     "do sleep 0.02; done; exit 1");
  const auto lab = Start("exec:./mine");
  lab->Signal(SIGSTOP);
  folder.Write("go", "");
  lab->Signal(SIGCONT);
  EXPECT_EQ(lab->Wait().exit, 0);
  EXPECT_EQ(LeaderOf("shunt report runs")["failures"], 0);
}

TEST_F(Trust, ASolverBehindAWrapperEndsWithTheLabWhateverEndsThat) {
  folder.WriteScript("solver", "echo $$ >pid; exec sleep 999");
  folder.WriteScript("wrapper", "setsid ./solver; true");
  for (const int signal : {SIGHUP, SIGQUIT, SIGKILL}) {
    const auto lab = Start("exec:./wrapper");
    lab->Signal(signal);
    EXPECT_EQ(lab->Wait().exit, signal == SIGKILL ? 128 + SIGKILL : 4);
    EXPECT_TRUE(test::Eventually([&] {
      return folder.Shell("grep -qs '^State:.[RS]' /proc/$(cat pid)/status").exit != 0;
    })) << signal;
  }
  EXPECT_EQ(RunsIn(folder, "runs").size(), 0);
}

TEST_F(Trust, ASecondUserCanTakeTheLocks) {
  JsonOf(kSeedsOnly + "--seeds 1 --strategy 'exec:echo Score = 1'");
  EXPECT_EQ(folder.Shell("stat -c %a runs/.lock").out, "666\n");
}

}  // namespace
}  // namespace shunt::cli
