// Versions of a command: when one begins, how it is built, and how it is named and compared.

#include <csignal>

#include "absl/strings/str_cat.h"
#include "tests/support/lab_fixture.h"

namespace shunt::cli {
namespace {

using io::Json;
using test::kSeedsOnly;
using test::RunsIn;
using testing::HasSubstr;

class Versions : public test::LabFixture {
 protected:
  // The score is in a file that the command does not name.
  Versions() {
    folder.WriteScript("mine", "echo answer $(cat level); echo Score = $(($(cat level) + $1)) >&2");
  }

  Json Compare(int level, const std::string& flags = "", const std::string& seeds = "1..9") const {
    folder.Write("level", std::to_string(level));
    return JsonOf(absl::StrCat(kMine, "--seeds ", seeds, " ", flags));
  }

  static inline const std::string kMine = kSeedsOnly + "--strategy 'mine=exec:./mine {case_seed}' ";
};

TEST_F(Versions, EachExperimentRunsACommandAfreshAndSaysHowItStands) {
  EXPECT_EQ(Compare(100)["strategies"][0]["against_previous"], nullptr);
  Compare(300, "--comment 'wider beam'");
  Compare(50);
  const Json fourth = Compare(200, "", "1..11");
  ASSERT_EQ(fourth["strategies"].size(), 1);
  const Json& row = fourth["strategies"][0];
  EXPECT_EQ(fourth["reused"], 0);
  EXPECT_EQ(row["version"], 4);
  EXPECT_EQ(row["mean_value"], 206);
  EXPECT_EQ(row["verdict"], "against mine@3: better");
  EXPECT_EQ(row["against_previous"]["cases"], 9);
  EXPECT_EQ(row["against_best"]["label"], "mine@2");
  EXPECT_EQ(row["against_best"]["verdict"], "worse");
  const Json listed = JsonOf("shunt history runs")["versions"];
  ASSERT_EQ(listed.size(), 4);
  EXPECT_EQ(listed[1]["label"], "mine@2");
  EXPECT_EQ(listed[1]["comment"], "wider beam");
  EXPECT_EQ(listed[1]["mean_value"], 305);
  EXPECT_THAT(listed[1]["date"], testing::MatchesRegex("20..-..-..T.*"));
  EXPECT_THAT(folder.Shell("shunt history runs").out, HasSubstr("best  wider beam"));
}

TEST_F(Versions, AVersionKeepsItsCommit) {
  ASSERT_EQ(folder
                .Shell("git init -q && git add mine && git -c user.name=a -c user.email=a@b commit "
                       "-qm one && git tag v1")
                .exit,
            0);
  Compare(1);
  ASSERT_EQ(folder.Shell("echo >>mine").exit, 0);
  Compare(1);
  const Json listed = JsonOf("shunt history runs")["versions"];
  EXPECT_EQ(listed[0]["commit"].get<std::string>() + "\n", folder.Shell("git rev-parse HEAD").out);
  EXPECT_EQ(listed[0]["uncommitted"], false);
  EXPECT_EQ(listed[1]["uncommitted"], true);
}

TEST_F(Versions, OldOnesStandWhereverASolverDoesAndRunNothing) {
  for (const int level : {100, 300, 200}) Compare(level);
  const Json old = JsonOf(kSeedsOnly + "--seeds 1..9 --strategy mine@1 mine --baseline mine@best");
  EXPECT_EQ(old["reused"], 27);
  EXPECT_EQ(old["strategies"][0]["label"], "mine@2");
  EXPECT_EQ(old["strategies"][0]["verdict"], "baseline");
  EXPECT_EQ(RunsIn(folder, "runs").size(), 27);
  EXPECT_EQ(Compare(400, "--baseline mine@previous")["strategies"][1]["label"], "mine@3");
  for (const auto& [name, level] :
       {std::pair("mine", 400), {"mine@1", 100}, {"mine@previous", 200}, {"mine@best", 400}})
    EXPECT_EQ(folder.Shunt({"show", "runs", "1", "--answer", "--strategy", name}).out,
              absl::StrCat("answer ", level, "\n"));
  EXPECT_THAT(Refusal(kMine + "--seeds 1 --baseline mine@9"),
              HasSubstr("its versions are 1, 2, 3, 4"));
  EXPECT_THAT(folder.Shell(kSeedsOnly + "--seeds 1..12 --strategy mine@1").err,
              HasSubstr("has no runs on 3 of the cases"));
  EXPECT_EQ(Compare(1)["strategies"][0]["version"], 5);
}

TEST_F(Versions, EveryLabelThatIsPrintedCanBeTyped) {
  for (const char* folder_and_seed : {"one", "one", "two --seed 2", "three --seed 2"})
    JsonOf(
        absl::StrCat("shunt compare --game custom --maximise --seeds 1 --strategy 'exec:echo Score "
                     "= 1' 'a=exec:echo Score = 2' --out ",
                     folder_and_seed));
  const Json rows = JsonOf("shunt report one two three")["strategies"];
  EXPECT_EQ(rows.size(), 6);
  for (const Json& row : rows) {
    const std::string label = row["label"];
    const Json chosen =
        JsonOf("shunt report one two three --baseline '" + label + "'")["strategies"];
    EXPECT_EQ(
        std::ranges::find(chosen, "baseline", [](const Json& other) { return other["verdict"]; })
            ->at("label"),
        label);
  }
}

TEST_F(Versions, ResumeGoesOnUnlessAKnownFileHasChanged) {
  folder.Write("data/table", "1");
  Compare(100, "--watch data --resume", "1..3");
  EXPECT_EQ(Compare(100, "--watch data --resume")["reused"], 3);
  for (const char* file : {"mine", "data/table"}) {
    const std::string before = folder.Read(file);
    ASSERT_EQ(folder.Shell(absl::StrCat("echo >>", file)).exit, 0);
    EXPECT_THAT(Refusal(kMine + "--seeds 1 --watch data --resume"),
                HasSubstr("cannot resume mine"));
    folder.Write(file, before);
  }
  EXPECT_EQ(Compare(100, "--watch data --resume --fresh mine")["strategies"][0]["version"], 2);
  folder.Write("main.awk", "BEGIN { print \"Score = 1\" }");
  const std::string script = kSeedsOnly + "--seeds 1 --resume --strategy 'exec:awk -f main.awk'";
  JsonOf(script);
  folder.Write("main.awk", "BEGIN { print \"Score = 2\" }");
  EXPECT_THAT(Refusal(script), HasSubstr("cannot resume"));
}

TEST_F(Versions, ACacheThatTheCommandNamesIsNoPartOfIt) {
  folder.WriteScript("caching", "echo $2 >>$1; echo Score = 1");
  folder.Write("memo.txt", "");
  const std::string command =
      kSeedsOnly + "--strategy 'exec:./caching memo.txt {case_seed}' --resume --seeds ";
  JsonOf(command + "1..3");
  EXPECT_EQ(JsonOf(command + "1..5")["reused"], 3);
}

TEST_F(Versions, AProgramThatChangesInMidExperimentEndsIt) {
  folder.WriteScript("mine", "[ $1 != 3 ] || echo '#' >>mine; echo Score = 1");
  const test::Finished run = folder.Shell(kMine + "--seeds 1..5 --jobs 1");
  EXPECT_EQ(run.exit, 4);
  EXPECT_THAT(run.err, HasSubstr("mine has changed"));
  EXPECT_EQ(RunsIn(folder, "runs").size(), 2);
}

TEST_F(Versions, ShardsMakeOneVersionInOneFolderOrSeveral) {
  for (const int level : {100, 200}) {
    for (const char* shard : {"2/2", "1/2"}) Compare(level, absl::StrCat("--shard ", shard));
  }
  const Json listed = JsonOf("shunt history runs")["versions"];
  ASSERT_EQ(listed.size(), 2);
  EXPECT_EQ(listed[1]["mean_value"], 205);
  const std::string apart =
      "shunt compare --game custom --maximise --seeds 1..9 --strategy 'mine=exec:./mine "
      "{case_seed}' ";
  for (const char* flags : {"--shard 1/2 --out a", "--shard 1/2 --out a", "--shard 2/2 --out b"})
    JsonOf(apart + flags);
  EXPECT_EQ(LeaderOf("shunt report a b")["runs"], 9);
  ASSERT_EQ(folder.Shell("echo >>mine").exit, 0);
  JsonOf(apart + "--shard 2/2 --out c");
  EXPECT_EQ(JsonOf("shunt report b c")["strategies"].size(), 2);
}

TEST_F(Versions, TheShardsOfASweepComeBackToOneVersion) {
  folder.Write("level", "1");
  const std::string sweep =
      "shunt sweep --game custom --maximise --seeds 1..9 --out runs --param x=1,2 --strategy "
      "'exec:./mine {x}' --shard ";
  Json last;
  for (const char* shard : {"1/2", "2/2", "1/2"}) last = JsonOf(sweep + shard);
  EXPECT_EQ(last["finished"], true);
  for (const io::RunRecord& run : RunsIn(folder, "runs")) EXPECT_EQ(run.solver.id.version, 1);
}

TEST_F(Versions, ABuildHasAFolderOfItsOwnWhichEditsCannotReach) {
  const std::string command =
      "shunt compare --game custom --maximise --out 'my runs; x' --jobs 1 --strategy "
      "'mine=exec:{build}/mine' "
      "--build 'sh -c \"echo >>builds; cp source {build}/mine\"' --seeds ";
  folder.WriteScript("source", "echo 'echo Score = 999' >source; echo Score = 5");
  EXPECT_EQ(LeaderOf(command + "1..4")["mean_value"], 5);
  EXPECT_EQ(LeaderOf(command + "1..5 --resume")["mean_value"], 5);
  EXPECT_EQ(folder.Read("builds"), "\n");
  folder.WriteScript("source", "echo Score = 7");
  const Json both = JsonOf(command + "1..8 --baseline mine@1");
  EXPECT_EQ(both["reused"], 5);
  EXPECT_EQ(both["strategies"][1]["runs"], 8);
  EXPECT_EQ(both["strategies"][1]["mean_value"], 5);
}

TEST_F(Versions, ABuildThatFailsStopsWithItsMessageAndIsNeverResumedPast) {
  Compare(100);
  EXPECT_THAT(Refusal(kMine + "--seeds 1..9 --build 'sh -c \"echo main.cc:3: error >&2; exit 1\"'"),
              HasSubstr("main.cc:3: error"));
  EXPECT_EQ(JsonOf("shunt history runs")["versions"].size(), 1);
  const Json mended = Compare(200, "--build true --resume")["strategies"][0];
  EXPECT_EQ(mended["version"], 2);
  EXPECT_EQ(mended["mean_value"], 205);
  EXPECT_THAT(Refusal(kSeedsOnly + "--seeds 1 --strategy 'exec:{build}/a'"),
              HasSubstr("needs --build"));
}

TEST_F(Versions, AReportHasTheNewestTenAndTheBestAndNoSweepsSettings) {
  Compare(900, "", "1..2");
  JsonOf(
      "shunt sweep --game custom --maximise --seeds 1..3 --out runs --param x=1,2,3 --strategy "
      "'mine=exec:./mine {x}'");
  const Json effects = JsonOf("shunt report runs")["effects"];
  for (int level = 1; level <= 12; ++level) Compare(level, "", "1..2");
  const Json report = JsonOf("shunt report runs");
  ASSERT_EQ(report["strategies"].size(), 11);
  EXPECT_EQ(report["strategies"][0]["label"], "mine@1");
  EXPECT_EQ(report["strategies"][10]["label"], "mine@4");
  EXPECT_EQ(report["effects"], effects);
  EXPECT_EQ(folder.Shell("shunt report runs --format runs-csv | wc -l").out,
            absl::StrCat(RunsIn(folder, "runs").size() + 1, "\n"));
}

TEST_F(Versions, TheBestIsNeverBeatenOnSharedCasesHoweverManyOthersItHas) {
  const auto best = [this] {
    return folder.Shell("shunt show runs 1 --answer --strategy mine@best").out;
  };
  Compare(1000, "", "1..8");
  Compare(500, "", "1..20");
  EXPECT_EQ(best(), "answer 1000\n");
  Compare(1100, "", "1..6");
  EXPECT_EQ(best(), "answer 1100\n");
  EXPECT_EQ(LeaderOf("shunt report runs")["label"], "mine@3");
  EXPECT_EQ(JsonOf("shunt history runs")["versions"][2]["best"], true);
}

TEST_F(Versions, EveryCommandNamesOneBestAndGivesNoFigureOverNoCases) {
  Compare(900, "", "1..13");
  Compare(1000, "", "1..13");
  Compare(2000, "", "80..85");
  const Json step = Compare(1900, "", "80..82")["strategies"][0]["against_best"];
  EXPECT_EQ(step["label"], "mine@2");
  EXPECT_EQ(step["difference"], nullptr);
  EXPECT_THAT(folder.Shell("shunt report runs").out,
              testing::ContainsRegex("mine@2 .best. +0 +no cases in common"));
}

TEST_F(Versions, OneThatLosesEveryCaseDoesNotScoreAsTheBest) {
  Compare(199, "", "1");
  const Json row = Compare(49, "", "1")["strategies"][0];
  EXPECT_EQ(row["score"], 0.25);
  EXPECT_EQ(row["bests"], 0);
  EXPECT_EQ(Compare(199, "", "1")["strategies"][0]["unique_bests"], 0);
}

TEST_F(Versions, ACommitThatLacksTheSolverIsMarkedAndTheIndexIsLeftAlone) {
  folder.Write("notes", "");
  ASSERT_EQ(
      folder
          .Shell("git init -q && git add notes && git -c user.name=a -c user.email=a@b commit "
                 "-qm one && touch -d 2001-01-01 notes")
          .exit,
      0);
  const std::string index = folder.Read(".git/index");
  Compare(1, "", "1");
  folder.Write(".git/info/exclude", "mine");
  Compare(1, "", "1");
  const Json listed = JsonOf("shunt history runs")["versions"];
  EXPECT_EQ(listed[0]["uncommitted"], true);
  EXPECT_EQ(listed[1]["uncommitted"], false);
  EXPECT_EQ(folder.Read(".git/index"), index);
}

TEST_F(Versions, AfterAKillInTheFirstOfTwoBuildsResumeBuildsBoth) {
  folder.WriteScript(
      "build",
      "if rm fuse; then kill -KILL $(cut -d ' ' -f 4 /proc/$PPID/stat); sleep 99; fi\n"
      "cp source $1");
  const std::string command = kSeedsOnly +
                              "--seeds 1 --build './build {build}' --strategy "
                              "'a=exec:{build}/source' 'b=exec:{build}/source'";
  folder.WriteScript("source", "echo Score = 1");
  JsonOf(command);
  folder.WriteScript("source", "echo Score = 2");
  EXPECT_NE(folder.Shell("touch fuse; " + command).exit, 0);
  const Json rows = JsonOf(command + " --resume")["strategies"];
  EXPECT_EQ(rows[0]["mean_value"], 2);
  EXPECT_EQ(rows[1]["mean_value"], 2);
}

TEST_F(Versions, ASecondExperimentWaitsBeforeItBuildsAndCanBeStoppedMeanwhile) {
  folder.WriteScript("source", "touch begun; until [ -e go ]; do sleep 0.02; done; echo Score = 1");
  const test::Arguments command = {test::ProgramPath(),
                                   "compare",
                                   "--game=custom",
                                   "--maximise",
                                   "--seeds=1",
                                   "--time-limit=500",
                                   "--out=runs",
                                   "--build=install source built",
                                   "--strategy=exec:./built"};
  test::Process first(folder, command);
  ASSERT_TRUE(test::Eventually([&] { return folder.Has("begun"); }));
  folder.WriteScript("source", "echo Score = 2");
  test::Process second(folder, command, test::Process::Errors::kToTerminal);
  ASSERT_TRUE(second.AwaitOnTerminal("waiting"));
  second.Signal(SIGTERM);
  EXPECT_TRUE(second.AwaitOnTerminal("before the experiment began"));
  folder.Write("go", "");
  EXPECT_EQ(first.Wait().exit, 0);
}

TEST_F(Versions, ThoseOfAnotherScorerAreNotCompared) {
  for (const char* score : {"100", "5"}) {
    folder.WriteScript("judge", absl::StrCat("echo Score = ", score));
    EXPECT_EQ(Compare(1, "--scorer ./judge")["strategies"][0]["against_previous"], nullptr);
  }
  EXPECT_EQ(LeaderOf("shunt report runs")["mean_value"], 5);
  EXPECT_EQ(JsonOf("shunt history runs")["versions"].size(), 2);
  EXPECT_THAT(Refusal("shunt report runs --baseline mine@1"), HasSubstr("another scorer"));
  JsonOf(
      "shunt compare --game custom --maximise --seeds 1 --scorer 'echo Score = 1' --strategy "
      "exec:true --out other");
  EXPECT_THAT(Refusal("shunt report runs other"), HasSubstr("their scorer"));
}

}  // namespace
}  // namespace shunt::cli
