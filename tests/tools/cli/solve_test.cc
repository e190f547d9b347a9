#include <csignal>
#include <filesystem>

#include "gmock/gmock.h"
#include "io/json.h"
#include "tests/support/process.h"
#include "tests/support/puzzles.h"

namespace shunt::cli {
namespace {

using io::Json;
using test::Finished;
using test::Folder;
using test::kNearWin;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kLost = "0001\n1230\n2312\n3123\n1D 0313 \n";

TEST(Challenge, SolvesTheInputBesideTheProgramFromAnotherFolder) {
  const Folder home;
  const Folder elsewhere;
  std::filesystem::copy_file(test::ProgramPath(), home / "shunt");
  home.Write("input.txt", kNearWin);
  elsewhere.Write("input.txt", kLost);
  const Finished run = test::Process(elsewhere, {home / "shunt"}).Wait();
  EXPECT_EQ(run.exit, 0) << run.err;
  EXPECT_EQ(run.out, "");
  EXPECT_EQ(test::FaultOf(kNearWin, home.Read("output.txt")), "");
  EXPECT_THAT(elsewhere.List(), ElementsAre("input.txt"));
}

TEST(Challenge, FallsBackOnTheCurrentFolder) {
  const Folder folder;
  EXPECT_THAT(folder.Shunt({}).err, HasSubstr("there is no input.txt"));
  folder.Write("input.txt", kNearWin);
  EXPECT_EQ(folder.Shunt({}).exit, 0);
  EXPECT_EQ(test::FaultOf(kNearWin, folder.Read("output.txt")), "");
}

TEST(Solve, ReportsEveryPromisedFieldAsJson) {
  const Json result = Json::parse(Folder().Shunt({"solve", "-", "--json"}, kNearWin).out);
  EXPECT_EQ(result["file"], "-");
  EXPECT_EQ(result["game"], "straightline");
  EXPECT_EQ(result["strategy"], "auto");
  EXPECT_EQ(result["status"], "optimal");
  EXPECT_EQ(result["moves"], 1);
  EXPECT_EQ(result["lower_bound"], 1);
  EXPECT_GT(result["work"], 0);
  EXPECT_GT(result["seconds"], result["search_seconds"]);
  EXPECT_EQ(test::FaultOf(kNearWin, result["answer"]), "");
}

TEST(Solve, EachOutcomeHasItsExitCode) {
  const Folder folder;
  EXPECT_EQ(folder.Shunt({"solve"}, kNearWin).exit, 0);
  EXPECT_EQ(folder.Shunt({"solve"}, "hello").exit, 2);
  EXPECT_EQ(folder.Shunt({"solve", "absent.txt"}).exit, 2);
  EXPECT_EQ(folder.Shunt({"solve", "--strategy", "magic"}, kNearWin).exit, 2);
  EXPECT_EQ(folder.Shunt({"solve", "--time-limit", "-1"}, kNearWin).exit, 2);
  EXPECT_EQ(folder.Shunt({"solve"}, kLost).exit, 3);
  EXPECT_EQ(
      folder.Shell("shunt generate straightline | shunt solve --strategy ida --work-limit 1").exit,
      4);
}

TEST(Solve, LeavesTheOldOutputWhenTheInputIsMalformed) {
  const Folder folder;
  folder.Write("in.txt", std::string(kNearWin) + "2L 99\n");
  folder.Write("out.txt", "precious");
  const Finished run = folder.Shunt({"solve", "in.txt", "-o", "out.txt"});
  EXPECT_EQ(run.exit, 2);
  EXPECT_THAT(run.err, HasSubstr("in.txt:6: the move '99'"));
  EXPECT_EQ(folder.Read("out.txt"), "precious");
}

TEST(Solve, TriesEveryFileAndExitsWithTheFirstFailure) {
  const Folder folder;
  folder.Write("lost.txt", kLost);
  folder.Write("bad.txt", "hello");
  folder.Write("good.txt", kNearWin);
  EXPECT_EQ(folder.Shunt({"solve", "lost.txt", "bad.txt", "good.txt", "-o", "out"}).exit, 3);
  EXPECT_THAT(folder.List("out"), ElementsAre("good.txt"));
}

TEST(Solve, WritesTheBestAnswerSoFarOnCtrlC) {
  const Folder folder;
  ASSERT_EQ(folder.Shell("shunt generate straightline --size 28 --quadrants -o in.txt").exit, 0);
  test::Process solver(folder,
                       {test::ProgramPath(), "solve", "in.txt", "-o", "out.txt", "--json",
                        "--strategy", "beam:width=100000", "--time-limit", "1000"},
                       test::Process::Errors::kToTerminal);
  ASSERT_TRUE(solver.AwaitOnTerminal(" moves"));
  solver.Signal(SIGINT);
  const Finished run = solver.Wait();
  EXPECT_EQ(run.exit, 0) << run.err;
  EXPECT_EQ(Json::parse(run.out)["status"], "feasible");
  EXPECT_EQ(folder.Shunt({"verify", "in.txt", "out.txt"}).exit, 0);
}

TEST(Solve, AnswersAMarathonTesterThatKeepsItsPipeOpen) {
  const Folder folder;
  test::Process solver(folder, {test::ProgramPath(), "solve", "-"});
  solver.Send(test::kNearlyJoined);
  EXPECT_EQ(solver.Wait().out, "1\n0 0 EAST\n");
}

TEST(Solve, VerboseLogsTheSearchAndLeavesTheAnswerAlone) {
  const Folder folder;
  for (const auto& [game, why] :
       {std::pair("straightline --colours 8", "the answer is proved optimal"),
        std::pair("piecemover --size 20", "the work limit is reached")}) {
    ASSERT_EQ(folder.Shell(absl::StrCat("shunt generate ", game, " -o in.txt")).exit, 0);
    const std::string solve = "shunt solve in.txt --work-limit 9000 --threads 1 ";
    const Finished quiet = folder.Shell(solve + "| grep -v 'oves in'");
    const Finished verbose = folder.Shell(solve + "--verbose | grep -v 'oves in'");
    EXPECT_EQ(quiet.err, "");
    EXPECT_EQ(verbose.out, quiet.out);
    for (const char* event : {"phase: [a-z]", "answer: [0-9]+ moves", "lower bound: [0-9]+"})
      EXPECT_THAT(verbose.err, testing::ContainsRegex(absl::StrCat("in.txt: [0-9.]+ s: ", event)));
    EXPECT_THAT(verbose.err, testing::EndsWith(absl::StrCat("stopped: ", why, "\n")));
  }
}

TEST(Solve, CtrlCEndsAnAnnealWithItsPlan) {
  const Folder folder;
  ASSERT_EQ(folder.Shell("shunt generate piecemover -o in.txt").exit, 0);
  test::Process solver(folder, {test::ProgramPath(), "solve", "in.txt", "--time-limit", "10000"},
                       test::Process::Errors::kToTerminal);
  ASSERT_TRUE(solver.AwaitOnTerminal(" moves"));
  solver.Signal(SIGINT);
  const Finished run = solver.Wait();
  EXPECT_EQ(run.exit, 0) << run.err;
  EXPECT_EQ(test::FaultOf(folder.Read("in.txt"), run.out), "");
  EXPECT_LE(std::stoi(run.out), test::Solve(folder.Read("in.txt"), "gather").moves);
}

}  // namespace
}  // namespace shunt::cli
