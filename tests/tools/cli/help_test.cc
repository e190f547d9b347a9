#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "gmock/gmock.h"
#include "tests/support/process.h"

namespace shunt::cli {
namespace {

// The indented lines under a heading of the help.
std::vector<std::string> LinesUnder(const std::string& heading, const std::string& help) {
  std::vector<std::string> lines;
  const std::string rest = help.substr(std::min(help.find(heading), help.size()));
  for (const absl::string_view line :
       absl::StrSplit(absl::StrReplaceAll(rest, {{"\\\n", ""}}), '\n')) {
    if (line.empty()) break;
    if (absl::StartsWith(line, "  ") && line[2] != ' ') lines.emplace_back(line.substr(2));
  }
  return lines;
}

// Every file and solver that the examples mention.
constexpr const char* kExampleFiles = R"(
  set -e
  shunt generate straightline -o input.txt; shunt solve input.txt -o output.txt
  shunt generate piecemover --size 3 -o board.txt; shunt solve board.txt -o answer.txt
  shunt generate piecemover --size 3 --seeds 1..2 -o cases; cp -r cases in
  printf '#!/bin/sh\nexec shunt solve --strategy gather' | tee mine old >new
  printf '#!/bin/sh\necho Score = 1' >vis; chmod +x mine old new vis
  mkdir stored; cd stored
  for runs in runs more-runs; do
    shunt compare --game piecemover --size 3 --seeds 17 --strategy mine=gather --out $runs \
      --best-known best.json
  done
)";

// Examples on boards of the full size would take minutes.
constexpr const char* kQuickly = R"(
  shunt() {
    if [[ $* == *"--game piecemover"* ]]; then set -- "$@" --size 4 --work-limit 5; fi
    command shunt "$@"
  }
)";

TEST(Help, EveryCommandHasExamplesAndTheyAllWork) {
  const test::Folder folder;
  ASSERT_EQ(folder.Shell(std::string("mkdir files; cd files") + kExampleFiles).exit, 0);
  std::vector<std::string> commands = LinesUnder("Subcommands:", folder.Shunt({"--help"}).out);
  ASSERT_GE(commands.size(), 10);
  commands.emplace_back();  // The program's own help.
  for (const std::string& line : commands) {
    const std::string command = line.substr(0, line.find(' '));
    if (command == "help") continue;
    const auto examples = LinesUnder("Examples:", folder.Shell("shunt help " + command).out);
    EXPECT_THAT(examples, testing::Contains(testing::HasSubstr("shunt " + command))) << command;
    for (const std::string& example : examples) {
      const bool reads_runs = command == "report" || command == "show" || command == "history";
      const test::Finished run = folder.Shell(std::string("rm -rf try; cp -r files try; cd try") +
                                              (reads_runs ? "/stored" : "") + kQuickly + example);
      EXPECT_EQ(run.exit, 0) << example << "\n" << run.err;
    }
  }
}

TEST(Help, IsACommandToo) {
  const test::Folder folder;
  EXPECT_THAT(folder.Shunt({"--version"}).out, testing::MatchesRegex("shunt [0-9.]+\n"));
  EXPECT_EQ(folder.Shunt({"help"}).out, folder.Shunt({"--help"}).out);
  EXPECT_EQ(folder.Shunt({"help", "solve"}).out, folder.Shunt({"solve", "--help"}).out);
  EXPECT_THAT(folder.Shunt({"help", "explain"}).out, testing::HasSubstr("included (default 1)"));
  EXPECT_THAT(folder.Shunt({"help", "dance"}).err, testing::HasSubstr("no command 'dance'"));
  EXPECT_EQ(folder.Shunt({"dance"}).exit, 2);
}

}  // namespace
}  // namespace shunt::cli
