#include "tools/lab/process/subprocess.h"

#include <csignal>
#include <fstream>

#include "gmock/gmock.h"
#include "tests/support/process.h"
#include "tools/lab/process/machine.h"

namespace shunt::lab {
namespace {

using End = Execution::End;

Execution Script(const std::string& body, const std::string& input = "", double seconds = 60) {
  std::signal(SIGPIPE, SIG_IGN);
  return Execute({{"sh", "-c", body}, input, seconds}).value();
}

bool Dies(const std::string& process) {
  return test::Eventually([&] {
    std::string id;
    std::string name;
    std::string state;
    std::ifstream("/proc/" + std::to_string(std::stoi(process)) + "/stat") >> id >> name >> state;
    return state.empty() || state == "Z";
  });
}

TEST(Words, AreSplitAsAShellWouldButNothingIsExpanded) {
  const Words words = SplitWords(R"(a  'b c' "d\"e" f\ g '' "$HOME;"*)").value();
  EXPECT_THAT(words, testing::ElementsAre("a", "b c", "d\"e", "f g", "", "$HOME;*"));
  EXPECT_EQ(SplitWords(JoinWords(words)).value(), words);
  EXPECT_EQ(SplitWords(JoinWords({"it's"})).value(), Words{"it's"});
  for (const char* refused :
       {"a 'b", "a | b", "a>b", "a <b", "a && b", "a; b", "a $HOME", "a $(b)", "a `b`", "~/a"})
    EXPECT_FALSE(SplitWords(refused).ok()) << refused;
}

TEST(Words, ABackslashAtTheEndOfALineJoinsItToTheNext) {
  EXPECT_THAT(SplitWords("a \\\n  b\\\r\nc \"d\\\ne\" 'f\\\ng' h\\\\\ni").value(),
              testing::ElementsAre("a", "bc", "de", "f\\\ng", "h\\", "i"));
}

TEST(Execute, PassesMoreThanAPipeHoldsInBothDirections) {
  const std::string input(1 << 20, 'x');
  EXPECT_EQ(Script("cat", input).output, input);
  EXPECT_EQ(Script("echo early", input).output, "early\n");
}

TEST(Execute, ReportsHowItEndedAndKeepsTheEndOfStderr) {
  const Execution failed = Script("seq 100000 >&2; exit 3");
  EXPECT_EQ(failed.code, 3);
  EXPECT_THAT(failed.last_errors, testing::EndsWith("\n100000\n"));
  EXPECT_LE(failed.last_errors.size(), 64 << 10);
  EXPECT_EQ(Script("kill -9 $$").end, End::kKilled);
  EXPECT_EQ(Script("yes").end, End::kFlooded);
  EXPECT_FALSE(Execute({{"no-such-program"}, "", 1}).ok());
}

TEST(Execute, EndsEveryDescendantAtTheTimeLimit) {
  const Execution run = Script("setsid sleep 1000 & echo $!; wait", "", 1);
  EXPECT_EQ(run.end, End::kTimedOut);
  EXPECT_TRUE(Dies(run.output));
}

TEST(Execute, DoesNotWaitForAChildThatIsLeftBehind) {
  const Execution run = Script("(setsid sleep 1000 & echo $!)");
  EXPECT_EQ(run.end, End::kExited);
  EXPECT_TRUE(Dies(run.output));
}

TEST(Execute, ReadsWhatAChildWritesAfterItsParentHasEnded) {
  EXPECT_EQ(Script("(sleep 0.1; echo late) &").output, "late\n");
  EXPECT_EQ(Script("while :; do :; done &", "", 0.3).end, End::kTimedOut);
}

TEST(Execute, ChargesNeitherSharedPagesTwiceNorShuntsOwn) {
  const std::string ours(size_t{200} << 20, 'x');
  EXPECT_LT(Script("true", ours).peak_mb, 100);
  // Subshells share the pages of their parent's variable.
  const std::string hold = "x=$(head -c 20000000 /dev/zero | tr '\\0' x); ";
  EXPECT_LT(Script(hold + "for n in 1 2 3 4 5 6 7 8; do (sleep 0.3; true) & done; wait").peak_mb,
            120);
  EXPECT_GT(Script("for n in 1 2 3; do dd if=/dev/zero bs=60M count=1 2>&- | sleep 1 & done; wait")
                .peak_mb,
            150);
}

TEST(Execute, SeesAnExitCodeEvenIfChildrenWereIgnored) {
  std::signal(SIGCHLD, SIG_IGN);
  EXPECT_EQ(Script("exit 7").code, 7);
}

TEST(Execute, MeasuresAndLimitsTheMemoryOfAChildOfTheChild) {
  const std::string hog = "dd if=/dev/zero of=/dev/null bs=300M count=";
  EXPECT_NEAR(Script(hog + "1; true").peak_mb, 300, 20);
  EXPECT_EQ(Execute({{"sh", "-c", hog + "99999; true"}, "", 500, nullptr, 100}).value().end,
            End::kOverMemory);
}

TEST(CoresOfQuota, ObeysEitherKindOfQuotaAtAnyPathAboveTheProcess) {
  const test::Folder root;
  const auto cores_in = [&](const std::string& memberships) {
    root.Write("proc/self/cgroup", memberships);
    return CoresOfQuota(root / "");
  };
  root.Write("sys/fs/cgroup/free/cpu.max", "max 100000");
  root.Write("sys/fs/cgroup/half/cpu.max", "50000 100000");
  root.Write("sys/fs/cgroup/pods.slice:runtime:one/cpu.max", "350000 100000");
  root.Write("sys/fs/cgroup/cpu/old/cpu.cfs_quota_us", "200000\n");
  root.Write("sys/fs/cgroup/cpu/old/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(cores_in("0::/free\n"), std::nullopt);
  EXPECT_EQ(cores_in("0::/half/below\n"), 1);
  EXPECT_EQ(cores_in("0::/pods.slice:runtime:one\n"), 3);
  EXPECT_EQ(cores_in("5:memory:/half\n4:cpu,cpuacct:/old\n"), 2);
}

}  // namespace
}  // namespace shunt::lab
