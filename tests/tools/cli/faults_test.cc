#include <sys/inotify.h>

#include <array>

#include "gmock/gmock.h"
#include "tests/support/process.h"
#include "tests/support/puzzles.h"

namespace shunt::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Faults : public testing::Test {
 protected:
  Faults() {
    folder.Write("in.txt", test::kNearWin);
    folder.Write("out.txt", "precious");
  }

  // The error of a command that must fail as bad input.
  std::string Refusal(const std::string& command) const {
    const test::Finished run = folder.Shell(command);
    EXPECT_EQ(run.exit, 2) << command;
    return run.err;
  }

  test::Folder folder;
};

TEST_F(Faults, EndlessAndBinaryInputIsRefused) {
  EXPECT_THAT(Refusal("shunt solve /dev/zero"), HasSubstr("larger than 16 MB"));
  EXPECT_THAT(Refusal("shunt verify in.txt - < <(yes 3031)"), HasSubstr("larger than 16 MB"));
  EXPECT_THAT(Refusal("shunt solve /bin/true"), HasSubstr("binary"));
  EXPECT_THAT(Refusal("shunt solve ."), HasSubstr("cannot read"));
}

TEST_F(Faults, AFullDiskIsAnErrorForEveryWriter) {
  for (const std::string command :
       {"solve in.txt", "generate piecemover", "replay in.txt", "strategies", "--help"}) {
    EXPECT_THAT(Refusal("shunt " + command + " >/dev/full"), HasSubstr("No space left"));
  }
  EXPECT_THAT(Refusal("shunt solve in.txt -o /dev/full"), HasSubstr("No space left"));
}

TEST_F(Faults, AWriteThatFailsHalfWayLeavesTheOldFileAndNoOther) {
  EXPECT_THAT(Refusal("ulimit -f 1; shunt replay in.txt -o out.txt"),
              HasSubstr("out.txt: cannot write"));
  EXPECT_EQ(folder.Read("out.txt"), "precious");
  EXPECT_THAT(folder.List(), ElementsAre("in.txt", "out.txt"));
}

// So a kill at any moment leaves a whole file, the old or the new.
TEST_F(Faults, AFileIsWrittenUnderAnotherNameAndThenRenamed) {
  const io::Descriptor watcher(inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
  inotify_add_watch(watcher.get(), (folder / "").c_str(), IN_MODIFY | IN_DELETE | IN_MOVED_TO);
  ASSERT_EQ(folder.Shunt({"generate", "straightline", "-o", "out.txt"}).exit, 0);
  alignas(inotify_event) std::array<char, 4096> buffer{};
  const ssize_t size = read(watcher.get(), buffer.data(), buffer.size());
  std::vector<std::string> events;
  for (ssize_t at = 0; at < size;) {
    const auto* event = reinterpret_cast<const inotify_event*>(&buffer[at]);
    events.push_back((event->mask == IN_MOVED_TO ? "renamed to " : "changed ") +
                     std::string(event->name));
    at += static_cast<ssize_t>(sizeof(*event) + event->len);
  }
  EXPECT_THAT(events, ElementsAre(testing::StartsWith("changed .shunt-"), "renamed to out.txt"));
}

TEST_F(Faults, AClosedPipeIsAnError) {
  EXPECT_THAT(Refusal("shunt generate straightline --turns 100000 | true"),
              HasSubstr("Broken pipe"));
}

TEST_F(Faults, AnUnwritableFolderIsFoundBeforeSolving) {
  EXPECT_THAT(
      Refusal("shunt generate piecemover | shunt solve --time-limit 10000 -o absent/out.txt"),
      HasSubstr("cannot write"));
  EXPECT_THAT(Refusal("shunt solve in.txt -o out.txt/answer"), HasSubstr("cannot write"));
}

TEST_F(Faults, TheOutputMayNotBeTheInputUnderAnyName) {
  for (const std::string command :
       {"shunt solve in.txt -o ./in.txt", "ln -s in.txt link; shunt solve in.txt -o link",
        "shunt solve -o in.txt <in.txt", "shunt solve in.txt -o .",
        "shunt replay in.txt out.txt -o out.txt"}) {
    EXPECT_THAT(Refusal(command), HasSubstr("would replace the input"));
  }
  EXPECT_EQ(folder.Read("in.txt"), test::kNearWin);
}

TEST_F(Faults, APipeOrLinkNamedAsTheOutputIsWrittenThroughNotReplaced) {
  EXPECT_THAT(
      folder.Shell("mkfifo pipe; shunt solve in.txt -o pipe & cat pipe; test -p pipe && echo kept")
          .out,
      testing::EndsWith("ms\nkept\n"));
  EXPECT_EQ(folder.Shell("ln -s out.txt link; shunt solve in.txt -o link; test -L link").exit, 0);
  EXPECT_THAT(folder.Read("out.txt"), HasSubstr("Win!"));
}

TEST_F(Faults, AnOpenDescriptorNamedAsTheOutputIsWrittenInto) {
  for (const std::string name : {"/dev/fd/3", "/proc/self/fd/3"}) {
    EXPECT_THAT(folder
                    .Shell("{ echo first >&3; shunt solve in.txt -o " + name +
                           "; echo last >&3; } 3>log; cat log")
                    .out,
                testing::MatchesRegex("first\nI 0001.*ms\nlast\n"));
  }
  EXPECT_THAT(Refusal("shunt solve in.txt -o /dev/fd/3 3<out.txt"), HasSubstr("cannot write"));
  EXPECT_EQ(folder.Read("out.txt"), "precious");
}

TEST_F(Faults, AReplacedFileKeepsItsOwnerAndMode) {
  // Only root can give a file away, and for anyone else the mode is what is tested.
  const std::string before =
      folder.Shell("chmod 640 out.txt; chown 1234:4321 out.txt; stat -c '%u %g %a' out.txt").out;
  EXPECT_EQ(folder.Shell("shunt solve in.txt -o out.txt; stat -c '%u %g %a' out.txt").out, before);
  EXPECT_THAT(folder.Read("out.txt"), HasSubstr("Win!"));
}

// The disk has room for the new file once, but not twice.
TEST_F(Faults, AnotherUsersFileIsWholeAfterAWriteToANearlyFullDisk) {
  folder.Write("script", R"sh(
    mount -t tmpfs -o size=64k,mode=777 tmpfs disk || exit 77
    chmod 755 .; cp "$(command -v shunt)" .; cp out.txt disk; chmod 666 disk/out.txt
    write() { setpriv --reuid 65534 --regid 65534 --clear-groups ./shunt generate straightline "$@"; }
    write --turns 1 -o disk/out.txt; stat -c %u disk/out.txt
    write --turns 2500 -o disk/out.txt; write --turns 2500 | cmp - disk/out.txt; ls -A disk)sh");
  const test::Finished run =
      folder.Shell("mkdir disk; unshare -m true || exit 77; unshare -m bash -e script");
  if (run.exit == 77) GTEST_SKIP() << "only root can mount a small disk";
  EXPECT_EQ(run.out, "0\nout.txt\n") << run.err;
}

TEST_F(Faults, ADestinationThatCannotBeReplacedIsFoundBeforeSolving) {
  for (const std::string name : {"loop", "/dev/fd/77"}) {
    EXPECT_THAT(
        Refusal("ln -sf loop loop; shunt generate piecemover | shunt solve --time-limit 10000 -o " +
                name),
        HasSubstr("cannot write"));
  }
}

TEST_F(Faults, AFailedChallengeSaysThatTheOutputIsOld) {
  folder.Write("input.txt", "0001\n");
  folder.Write("output.txt", "precious");
  EXPECT_THAT(Refusal("shunt"), HasSubstr("output.txt is an old one"));
}

TEST_F(Faults, AStartThatIsNoAnswerIsRefusedAndOneThatIsMayBeReplaced) {
  EXPECT_THAT(Refusal("shunt solve in.txt --start out.txt"), HasSubstr("out.txt"));
  folder.Write("board.txt", test::kNearlyJoined);
  folder.Write("moves.txt", "0 0 NORTH\n0 0 EAST\n");
  EXPECT_EQ(folder.Shell("shunt solve board.txt --start moves.txt -o moves.txt").exit, 0);
  EXPECT_THAT(folder.Read("moves.txt"), testing::StartsWith("1\n"));
}

TEST_F(Faults, TheNumberOfCoresDoesNotChangeARepeatableAnswer) {
  const std::string solve = "shunt solve board.txt --work-limit 3000 --threads 3";
  ASSERT_EQ(folder.Shell("shunt generate piecemover --size 40 --density 0.2 -o board.txt").exit, 0);
  const test::Finished alone = folder.Shell(
      R"(taskset -c $(grep -oP 'Cpus_allowed_list:\s*\K\d+' /proc/self/status) )" + solve);
  ASSERT_EQ(alone.exit, 0) << alone.err;
  EXPECT_EQ(folder.Shell(solve).out, alone.out);
}

TEST_F(Faults, AnAnswerOfOverAMillionMovesIsRead) {
  std::string board;
  for (int row = 0; row < 60; ++row) board += (row == 0 ? "1" : "0") + std::string(59, '0') + "\n";
  folder.Write("board.txt", board);
  EXPECT_EQ(folder.Shell("yes '0 0 NORTH' | head -n 1200000 | shunt verify board.txt -").out,
            "valid: 1200000 moves\n");
}

TEST_F(Faults, ALimitInWhichNoAnswerFitsIsNamed) {
  const test::Finished run = folder.Shell(
      "shunt generate piecemover --size 128 --density 0.9 --colours 9 |"
      "shunt solve --time-limit 0.001");
  EXPECT_EQ(run.exit, 4);
  EXPECT_THAT(run.err, HasSubstr("no answer fits in the time limit"));
}

}  // namespace
}  // namespace shunt::cli
