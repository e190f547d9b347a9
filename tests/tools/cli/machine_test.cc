// The lab's limits and files on kernels and disks that a library of stand-ins makes up.

#include <csignal>

#include "absl/strings/str_cat.h"
#include "tests/support/lab_fixture.h"

namespace shunt::cli {
namespace {

using test::kSeedsOnly;
using testing::HasSubstr;

// It hides the files of /proc that contain HIDDEN, reads the files about cgroups from the folder
// ROOT, and notes each fsync and rename in the file CALLS.
constexpr const char* kStandIns = R"c(
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
int snprintf(char*, unsigned long, const char*, ...), dprintf(int, const char*, ...), close(int);
#define REAL(name) ((long (*)(const void*, const void*, long))dlsym(RTLD_NEXT, #name))
#define OPENER(name, failure) long name(const char* path, const void* a, long b) { \
  char moved[4096]; \
  if (getenv("HIDDEN") && !strncmp(path, "/proc/", 6) && strstr(path, getenv("HIDDEN"))) \
    return errno = ENOENT, failure; \
  if (getenv("ROOT") && strstr(path, "/cgroup")) \
    snprintf(moved, sizeof moved, "%s%s", getenv("ROOT"), path), path = moved; \
  return REAL(name)(path, a, b); }
OPENER(fopen, 0) OPENER(fopen64, 0) OPENER(open, -1) OPENER(open64, -1) OPENER(access, -1)
static void Note(const char* text) {
  if (!getenv("CALLS")) return;
  int file = REAL(open)(getenv("CALLS"), (void*)02101, 0666);
  dprintf(file, "%s\n", text), close(file);
}
long fsync(const void* file) { return Note("sync"), REAL(fsync)(file, 0, 0); }
long rename(const char* from, const char* to) { return Note(to), REAL(rename)(from, to, 0); }
)c";

class Machine : public test::LabFixture {
 protected:
  // Returns the start of a command that runs with the stand-ins, and with the variable set.
  std::string With(const std::string& variable) const {
    folder.Write("stand_ins.c", kStandIns);
    EXPECT_EQ(
        folder.Shell("[ -e stand_ins.so ] || cc -w -shared -fPIC stand_ins.c -o stand_ins.so -ldl")
            .exit,
        0);
    return variable + " LD_PRELOAD=$PWD/stand_ins.so ";
  }

  static inline const std::string kLimited =
      kSeedsOnly + "--seeds 1 --time-limit 30 --memory-limit 100 --strategy exec:./three";
};

TEST_F(Machine, TheLimitsHoldForAllOfARunWhateverFilesProcLacks) {
  folder.WriteScript("three",
                     "for n in 1 2 3; do dd if=/dev/zero bs=60M count=1 2>&- | setsid sleep 99 & "
                     "echo $! >>pids; done; wait");
  for (const std::string hidden : {"/children", "/smaps_rollup", "/smaps"}) {
    const test::Finished run = folder.Shell(absl::StrCat(With("HIDDEN=" + hidden), kLimited));
    EXPECT_THAT(run.out, HasSubstr("too much memory")) << hidden;
    EXPECT_EQ(run.err.find("once for each") != std::string::npos, hidden == "/smaps");
    EXPECT_EQ(folder.Shell("for id in $(cat pids); do ls -d /proc/$id; done").out, "") << hidden;
  }
}

TEST_F(Machine, MemoryCountsAfterAProcessesFirstThreadHasEnded) {
  folder.Write("hold.c", R"c(
    #include <pthread.h>
    #include <stdlib.h>
    #include <string.h>
    #include <unistd.h>
    void* Hold(void* none) { usleep(50000); memset(malloc(60 << 20), 1, 60 << 20); pause(); }
    int main() { pthread_t thread; pthread_create(&thread, 0, Hold, 0); pthread_exit(0); })c");
  folder.WriteScript("three", "./hold & ./hold & ./hold");
  EXPECT_THAT(folder.Shell("cc -w hold.c -o hold -pthread && " + kLimited).out,
              HasSubstr("too much memory"));
}

TEST_F(Machine, ASolverThatPausesItsOwnProcessesIsNotRunAgain) {
  folder.WriteScript("mine", "echo >>begun; sleep 99 & kill -STOP $! $$");
  EXPECT_EQ(LeaderOf(kSeedsOnly +
                     "--seeds 1 --time-limit 0.3 --strategy exec:./mine")["causes"]["timeout"],
            1);
  EXPECT_EQ(folder.Read("begun"), "\n");
}

TEST_F(Machine, ASignalDoesNotWaitForAGenerator) {
  folder.WriteScript("generate", "touch begun; sleep 9999");
  test::Process lab(folder,
                    {test::ProgramPath(), "compare", "--game=custom", "--maximise", "--seeds=1",
                     "--out=runs", "--generator=./generate {case_seed}", "--strategy=exec:true"});
  ASSERT_TRUE(test::Eventually([&] { return folder.Has("begun"); }));
  lab.Signal(SIGTERM);
  EXPECT_EQ(lab.Wait().exit, 4);
}

TEST_F(Machine, EveryStoredFileIsOnTheDiskBeforeItIsRenamedAndItsNameAfter) {
  folder.Write("in/1", "Score = 1");
  JsonOf(With("CALLS=calls") + kSeedsOnly +
         "--cases in --strategy exec:cat --best-known best.json");
  const std::string calls = folder.Read("calls");
  for (const char* file : {"runs/experiment.json", "runs/versions.json", "runs/conclusion.json",
                           "runs/inputs/[0-9a-f]+", "best.json"})
    EXPECT_THAT(calls, testing::ContainsRegex(absl::StrCat("sync\n", file, "\nsync\n")));
}

TEST_F(Machine, SolveKeepsToTheContainersQuota) {
  folder.Write("root/proc/self/cgroup", "0::/\n");
  folder.Write("root/sys/fs/cgroup/cpu.max", "100000 100000");
  const std::string solve = "shunt solve board --work-limit 3000";
  ASSERT_EQ(folder.Shell("shunt generate piecemover --size 40 --density 0.2 -o board").exit, 0);
  EXPECT_EQ(folder.Shell(With("ROOT=root") + solve).out, folder.Shell(solve + " --threads 1").out);
}

}  // namespace
}  // namespace shunt::cli
