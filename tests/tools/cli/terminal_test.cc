#include <csignal>

#include "gmock/gmock.h"
#include "tests/support/process.h"
#include "tests/support/puzzles.h"

namespace shunt::cli {
namespace {

using testing::HasSubstr;

// What a terminal would be sent.
std::string OnTerminal(const std::string& command) {
  const test::Folder folder;
  folder.Write("line.txt", test::kNearWin);
  folder.Write("pieces.txt", test::kNearlyJoined);
  folder.Write("wrong.txt", "0 0 EAST\n0 0 EAST");
  folder.WriteScript("command", command);
  return folder.Shell("TERM=xterm NO_COLOR= script -qec ./command /dev/null | tr -d '\\r'").out;
}

TEST(Terminal, ReplayPrintsTheBoardsInColourUnlessAskedNotTo) {
  EXPECT_THAT(OnTerminal("shunt replay line.txt"), HasSubstr("\x1b[38;5;"));
  const std::string plain = OnTerminal("NO_COLOR=1 shunt replay line.txt");
  EXPECT_THAT(plain, HasSubstr(">0>0>0>0\n 1 2 3 1\n 2 3 1 2\n 3 1 2 3\n\nWin! 4H in row 0"));
  EXPECT_THAT(plain, testing::Not(HasSubstr("\x1b")));
}

TEST(Terminal, ReplayStopsAtTheWrongMove) {
  EXPECT_THAT(OnTerminal("NO_COLOR=1 shunt replay pieces.txt wrong.txt"),
              HasSubstr("move 1: 0 0 EAST\n .>1>2 .\n . 1 2 .\n . . . .\n . . . .\n\nmove 2: 0 0 "
                        "EAST is wrong\n>. 1 2 .\n . 1 2 .\n . . . .\n . . . .\n\nInvalid: "
                        "wrong.txt:2: move 2"));
}

TEST(Terminal, ALongSolveShowsItsProgress) {
  const test::Folder folder;
  ASSERT_EQ(folder.Shell("shunt generate piecemover -o in.txt").exit, 0);
  const test::Process solver(folder,
                             {test::ProgramPath(), "solve", "in.txt", "--time-limit", "500"},
                             test::Process::Errors::kToTerminal);
  EXPECT_TRUE(solver.AwaitOnTerminal(" moves, at least "));
}

TEST(Terminal, ALongComparisonShowsItsProgress) {
  const test::Folder folder;
  test::Process lab(folder,
                    {test::ProgramPath(), "compare", "--game", "piecemover", "--size", "4",
                     "--seeds", "1..9000", "--strategy", "exec:sleep 0.05", "--out", "runs"},
                    test::Process::Errors::kToTerminal);
  EXPECT_TRUE(lab.AwaitOnTerminal(" of 9000 runs, about "));
  lab.Signal(SIGINT);
  EXPECT_EQ(lab.Wait().exit, 4);
}

}  // namespace
}  // namespace shunt::cli
