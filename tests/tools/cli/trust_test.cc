#include <csignal>
#include <filesystem>
#include <memory>

#include "absl/base/config.h"
#include "absl/strings/str_cat.h"
#include "tests/support/lab_fixture.h"

namespace shunt::cli {
namespace {

using io::Json;
using test::kSeedsOnly;
using test::RunsIn;
using testing::HasSubstr;

// ThreadSanitizer holds back a signal for as long as the main thread sleeps inside TBB.
#ifdef ABSL_HAVE_THREAD_SANITIZER
constexpr const char* kJobs = "1";
#else
constexpr const char* kJobs = "2";
#endif

class Trust : public test::LabFixture {
 protected:
  // Starts an experiment of one run, and waits until its solver has written its process id.
  std::unique_ptr<test::Process> Start(const std::string& solver) const {
    std::filesystem::remove(folder / "pid");
    auto lab = std::make_unique<test::Process>(
        folder, test::Arguments{"env", "--default-signal", test::ProgramPath(), "compare", "--game",
                                "custom", "--maximise", "--seeds", "1", "--time-limit", "500",
                                "--jobs", kJobs, "--out", "runs", "--strategy", solver});
    EXPECT_TRUE(test::Eventually([&] { return !folder.Read("pid").empty(); }));
    return lab;
  }
};

TEST_F(Trust, AChangeToAnyFileThatACommandNamesMakesANewBuild) {
  folder.WriteScript("vm", "for last; do :; done; exec sh $(find . -name $last.class)");
  int score = 0;
  for (const std::string command :
       {"./vm -cp bin Sol", "./vm --path=lib:bin Sol", "./vm bin.Sol Sol", "./vm . Sol",
        "env X=1 bin/Sol.class", "timeout 99 bin/Sol.class",
        "sh -c \"true; bin/Sol.class 2>&1\""}) {
    for (int build = 0; build < 2; ++build) {
      folder.WriteScript("bin/Sol.class", "echo Score = " + std::to_string(++score));
      const std::string compare =
          absl::StrCat(kSeedsOnly, "--seeds 1 --strategy 'exec:", command, "'");
      EXPECT_EQ(LeaderOf(compare)["mean_value"], score) << command;
      EXPECT_EQ(JsonOf(compare)["reused"], 1) << command;
    }
  }
}

TEST_F(Trust, WatchAndFreshCoverWhatCannotBeSeen) {
  folder.WriteScript("mine", "cat data/table");
  const auto value = [&](int score, const std::string& flags) {
    folder.Write("data/table", "Score = " + std::to_string(score));
    return LeaderOf(kSeedsOnly + "--seeds 1..2 --strategy me=exec:./mine " + flags)["mean_value"];
  };
  EXPECT_EQ(value(1, ""), 1);
  EXPECT_EQ(value(2, ""), 1);
  EXPECT_EQ(value(2, "--fresh me"), 2);
  EXPECT_EQ(value(3, ""), 2);
  EXPECT_EQ(JsonOf("shunt report runs")["strategies"].size(), 1);
  EXPECT_EQ(value(4, "--watch data"), 4);
  EXPECT_EQ(value(5, "--watch data"), 5);
}

TEST_F(Trust, ASolverThatChangesInMidExperimentIsNotLoggedAsOneBuild) {
  folder.Write("weights", "Score = 1");
  folder.WriteScript("mine", "if [ $2 = 3 ] && grep -q 1 $1; then echo Score = 22 >$1; fi; cat $1");
  const std::string command =
      kSeedsOnly + "--seeds 1..5 --jobs 1 --strategy 'exec:./mine weights {case_seed}'";
  const test::Finished run = folder.Shell(command);
  EXPECT_EQ(run.exit, 4);
  EXPECT_THAT(run.err, HasSubstr("weights has changed"));
  EXPECT_EQ(RunsIn(folder, "runs").size(), 2);
  EXPECT_EQ(LeaderOf(command)["mean_value"], 22);
}

TEST_F(Trust, ALogThatTheCommandWritesIsNoPartOfItsBuild) {
  folder.WriteScript("mine", "echo ran >>$1; echo Score = 1");
  const std::string command = kSeedsOnly + "--strategy 'exec:./mine trace.txt' --seeds ";
  JsonOf(command + "1..3");
  EXPECT_EQ(JsonOf(command + "1..5")["reused"], 3);
  EXPECT_THAT(folder.Shell(command + "1..5").err, HasSubstr("trace.txt is written by the command"));
  EXPECT_EQ(RunsIn(folder, "runs").size(), 5);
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
  folder.WriteScript("wrapper", "./solver; true");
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
