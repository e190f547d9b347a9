// How a custom problem's scores are read, and what a scorer and a best-known table may rely on.

#include "absl/strings/str_cat.h"
#include "tests/support/lab_fixture.h"

namespace shunt::cli {
namespace {

using io::Json;
using test::kSeedsOnly;
using testing::HasSubstr;

class Scoring : public test::LabFixture {
 protected:
  Json WithScorer(const std::string& body, const std::string& flags = "") const {
    folder.WriteScript("judge", body);
    return LeaderOf(kSeedsOnly +
                    "--seeds 1..4 --jobs 4 --scorer ./judge --strategy 'exec:echo {case_seed}' " +
                    flags);
  }
};

TEST_F(Scoring, WhatIsAmbiguousFailsWithTheLineAndTheFlagThatSettlesIt) {
  for (const auto& [script, line, flag] : std::vector<std::array<std::string, 3>>{
           {"echo 'step 1: Score = 12345' >&2; echo Score = 7", "Score = 12345",
            "--score-from stdout"},
           {"echo Score = 7 000", "Score = 7 000", R"(--score-pattern 'Score = (\d+)')"},
           {"echo cost: 7", "cost: 7", R"(--score-pattern 'cost: (.*)')"},
           {"echo Score = -7", "Score = -7", "--least-score -7"}}) {
    folder.WriteScript("tester", script);
    const std::string command = kSeedsOnly + "--seeds 1 --strategy exec:./tester ";
    EXPECT_THAT(LeaderOf(command)["failure_kinds"][0]["details"],
                testing::AllOf(HasSubstr(line), HasSubstr(flag.substr(0, flag.find(' ')))));
    EXPECT_EQ(std::abs(LeaderOf(command + flag)["mean_value"].get<double>()), 7) << flag;
  }
}

TEST_F(Scoring, ZeroCanBePerfectWhileMinusOneFails) {
  const Json rows = JsonOf(
      "shunt compare --game custom --minimise --least-score 0 --seeds 1..3 --out runs --strategy "
      "'exec:echo Score = -1.0' 'exec:echo Score = 40' 'exec:echo Score = 12' 'exec:echo Score = "
      "0.0'")["strategies"];
  EXPECT_EQ(rows[0]["mean_value"], 0);
  EXPECT_GT(rows[1]["score"], rows[2]["score"]);
  EXPECT_GT(rows[2]["score"], 0);
  EXPECT_EQ(rows[3]["failures"], 3);
}

TEST_F(Scoring, AScorerSeesTheWorkingFolderAndWhatIsAboveIt) {
  folder.Write("work/weight", "7");
  folder.Write("work/strict/x", "");
  folder.Write("above", "100");
  folder.WriteScript("work/judge",
                     "cat >vis.html; sleep 0.05; [ $1 = strict ] && echo Score = $(($(cat weight) "
                     "* $(cat ../above) + $(cat vis.html)))");
  EXPECT_EQ(
      LeaderOf("cd work; " + kSeedsOnly +
               "--seeds 1..4 --jobs 4 --scorer './judge strict' --strategy 'exec:echo {case_seed}'")
          ["mean_value"],
      702.5);
}

TEST_F(Scoring, AScorerThatDiesOnOneAnswerFailsThatRunAlone) {
  const Json row = WithScorer(
      "read a; [ $a = 1 ] && kill -KILL $$; [ $a = 2 ] && printf 'Score = 0\\ntile 7 is used "
      "twice\\n' && exit; echo Score = 5");
  EXPECT_EQ(row["causes"], Json::parse(R"({"no score": 1, "wrong answer": 1})"));
  EXPECT_THAT(folder.Shell("shunt show runs 2").out, HasSubstr("tile 7 is used twice"));
}

TEST_F(Scoring, EachRunKeepsItsOwnPictureAndNeverAStaleOne) {
  folder.Write("out/vis.svg", "stale");
  WithScorer("read a; [ $a = 3 ] || echo picture $a >out/vis.svg; echo Score = $((a - 1))",
             "--picture ./out/vis.svg");
  EXPECT_EQ(folder.Shell("for n in 1 2; do shunt show runs $n -o a.svg; cat a.svg; done").out,
            "picture 1\npicture 2\n");
  EXPECT_THAT(Refusal("shunt show runs 3 -o a.svg"), HasSubstr("has no picture"));
  EXPECT_THAT(Refusal(kSeedsOnly + "--seeds 1 --strategy exec:true --picture a"),
              HasSubstr("needs --scorer"));
  EXPECT_THAT(Refusal(kSeedsOnly + "--seeds 1 --strategy exec:true --scorer true --picture ../a"),
              HasSubstr("within the folder"));
}

TEST_F(Scoring, ATableTakesAChangedScorerOnlyIfItGivesTheSameValues) {
  WithScorer("echo Score = $(cat)", "--best-known runs/best.json");
  WithScorer("read a; echo Score = $a", "--best-known runs/best.json");
  const std::string table = folder.Read("runs/best.json");
  folder.WriteScript("judge", "echo Score = $(cat)0");
  const std::string command =
      "shunt compare --game custom --maximise --seeds 1..4 --best-known runs/best.json --strategy "
      "'exec:echo Score = 99' ";
  EXPECT_THAT(Refusal(command + "--scorer ./judge --out runs"),
              HasSubstr("not scored in the same way"));
  EXPECT_THAT(Refusal(command + "--out unverified"), HasSubstr("given by --scorer './judge'"));
  EXPECT_EQ(folder.Read("runs/best.json"), table);
}

TEST_F(Scoring, ATableKeepsAnyBytesAndHasOneLockBehindItsLinks) {
  folder.Write("answer", "caf\xe9 \xff\x01\n");
  folder.WriteScript("mine", "cat answer; echo Score = 5 >&2");
  ASSERT_EQ(folder.Shell("mkdir a; ln -s ../common.json a/best.json").exit, 0);
  JsonOf(kSeedsOnly + "--seeds 1 --strategy exec:./mine --best-known a/best.json");
  EXPECT_EQ(folder.Shell("shunt show common.json 1 --answer").out, folder.Read("answer"));
  EXPECT_TRUE(folder.Has("common.json.lock"));
}

TEST_F(Scoring, AnEarlyStopSeesThirtyShuffledCasesAndGeneratesNoMore) {
  folder.WriteScript("gen", "echo >>calls; echo $1");
  folder.WriteScript("b", "read n; echo Score = $((n <= 40 ? 900 + n % 7 : 2000 + n))");
  const std::string command =
      "shunt compare --game custom --maximise --seeds 1..1000 --generator './gen {case_seed}' "
      "--strategy 'a=exec:echo Score = 1000' b=exec:./b ";
  const Json leader = LeaderOf(command + "--until-clear --out one");
  EXPECT_EQ(leader["name"], "b");
  EXPECT_EQ(leader["runs"], 30);
  JsonOf(command + "--shard 3/100 --out shard");
  EXPECT_LE(folder.Read("calls").size(), 1 + 30 + 10);
  JsonOf(command + "--until-clear --out two");
  EXPECT_EQ(JsonOf("shunt report one two")["strategies"][1]["against_leader"]["low"],
            JsonOf("shunt report one")["strategies"][1]["against_leader"]["low"]);
  EXPECT_THAT(folder.Shell("shunt report one two").out,
              testing::AllOf(HasSubstr("however often"), HasSubstr("failures of up to 9.5%")));
}

TEST_F(Scoring, TheScoresByGroupMarkASolverThatLacksCases) {
  folder.WriteScript("solver", R"sh(echo "[DATA] odd = $(($1 % 2))" >&2; echo Score = 1 >&2)sh");
  const std::string command = "shunt compare --game custom --maximise ";
  JsonOf(command + "--seeds 1..4 --out one --strategy 'whole=exec:./solver {case_seed}'");
  JsonOf(command + "--seeds 1..2 --out two --strategy 'part=exec:./solver {case_seed} x'");
  const std::string report = folder.Shell("shunt report one two --group-by odd").out;
  EXPECT_THAT(report.substr(report.find("Score by odd")),
              testing::AllOf(testing::ContainsRegex("whole +1.0000 +1.0000"),
                             testing::ContainsRegex(R"(part +\*1.0000 +\*1.0000)"),
                             HasSubstr("* Over only some of the cases.")));
}

TEST_F(Scoring, CasesComeFromSeveralFoldersOrPartOfOne) {
  for (const char* file : {"in/0001.txt", "in/0002.txt", "in/0010.txt", "in/more/0001.txt"})
    folder.Write(file, absl::StrCat("Score = ", std::string(file).size()));
  const std::string command = kSeedsOnly + "--strategy exec:cat --cases in ";
  EXPECT_THAT(folder.Shell(command).err, HasSubstr("in/more is left out"));
  EXPECT_EQ(JsonOf(command + "--cases in/more --cases in")["cases"], 4);
  EXPECT_EQ(JsonOf(command + "--cases in/more --seeds 1..2")["cases"], 3);
  EXPECT_EQ(folder.Shell("shunt show runs in/more/0001.txt --input").out, "Score = 16");
  EXPECT_THAT(Refusal(command + "--seeds 5"), HasSubstr("no file is named by"));
}

TEST_F(Scoring, ACaseThatIsChangedBackCountsAsItLastWas) {
  for (const char* board : {"2\n10\n01\n", "3\n100\n000\n001\n", "2\n10\n01\n"}) {
    folder.Write("in/1.txt", board);
    JsonOf("shunt compare --cases in --strategy ida --out runs");
  }
  EXPECT_EQ(LeaderOf("shunt report runs")["mean_moves"], 1);
}

TEST_F(Scoring, TheDailyCommandNeedsOnlyAConfigFileAndAComment) {
  folder.Write("shunt.toml",
               "game = 'custom'\nmaximise = true\nseeds = '1..3'\nout = 'runs'\nstrategy = "
               "'exec:echo Score = 2'\n");
  EXPECT_EQ(LeaderOf("shunt compare --comment first")["runs"], 3);
  EXPECT_EQ(
      LeaderOf("shunt compare --game straightline --seeds 1 --strategy ida --out other")["runs"],
      1);
}

}  // namespace
}  // namespace shunt::cli
