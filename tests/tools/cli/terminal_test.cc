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
              HasSubstr("move 1: 0 0 EAST\n .>1>2 .\n . 1 2 .\n . . . .\n . . . .\n\nInvalid: "
                        "wrong.txt:2: move 2"));
}

TEST(Terminal, LongWorkShowsItsProgress) {
  EXPECT_THAT(OnTerminal("shunt generate piecemover | shunt solve --time-limit 1 -o out.txt"),
              HasSubstr("(Ctrl-C stops)"));
  EXPECT_THAT(OnTerminal("shunt compare --game piecemover --seeds 1..3 --jobs 1 --strategy "
                         "'exec:sleep 0.3' --out runs"),
              HasSubstr("2 of 3 runs, about "));
}

}  // namespace
}  // namespace shunt::cli
