#include <map>
#include <string>

#include "absl/strings/str_replace.h"
#include "tests/support/lab_fixture.h"

namespace shunt::cli {
namespace {

using io::Json;
using test::kSeedsOnly;
using test::RunsIn;
using testing::HasSubstr;

// A case is a number. An answer is right if it is no larger, and is its own score.
class Custom : public test::LabFixture {
 protected:
  Custom() {
    for (const int number : {10, 20, 30})
      folder.Write("cases/" + std::to_string(number), std::to_string(number) + "\r\n");
    folder.WriteScript(
        "vis", R"(limit=$(tr -d '\r' <"$1"); cp "$2" vis.html; sleep 0.01; answer=$(cat vis.html)
      echo "[DATA] limit = $limit"
      if [ "$answer" -le "$limit" ]; then echo "Score = $answer"; else echo "$answer is too large"; echo "Score = 0"; fi)");
  }

  const std::string scored = kSeedsOnly + "--cases cases --scorer './vis {case} {answer}' ";
};

TEST_F(Custom, AScorerJudgesEachAnswerInAFolderOfItsOwn) {
  const Json found = JsonOf(scored +
                            "--strategy 'half=exec:echo 5' 'full=exec:tr -d \"\r\"' 'exec:echo 25' "
                            "--jobs 4 --group-by limit");
  EXPECT_EQ(found["verified"], true);
  const Json& strategies = found["strategies"];
  EXPECT_EQ(strategies[0]["label"], "full");
  EXPECT_EQ(strategies[0]["mean_value"], 20);
  EXPECT_EQ(strategies[0]["mean_moves"], nullptr);
  EXPECT_DOUBLE_EQ(strategies[1]["score"], (0.5 + 0.25 + 5.0 / 30) / 3);
  EXPECT_EQ(strategies[2]["causes"]["wrong answer"], 2);
  EXPECT_EQ(found["groups"].size(), 3);
  EXPECT_FALSE(folder.Has("vis.html"));
  const std::string text = folder.Shell("shunt report --where 'limit<30' runs").out;
  EXPECT_THAT(text, testing::AllOf(HasSubstr("2 cases"), HasSubstr("25 is too large"),
                                   testing::Not(HasSubstr("moves"))));
}

TEST_F(Custom, WithoutAScorerTheCommandsOwnScoreIsCalledUnverified) {
  folder.WriteScript("tester", "echo Score = 1 >&2; echo \"Score = $1\" >&2; seq 30000 >&2");
  const std::string command =
      kSeedsOnly +
      "--seeds 3,9007199254740990..9007199254740991,3 --strategy 'exec:./tester {case_seed}'";
  EXPECT_THAT(folder.Shell(command).out, HasSubstr("unverified"));
  EXPECT_EQ(RunsIn(folder, "runs").size(), 3);
  EXPECT_THAT(folder.Shell("shunt report runs --format runs-csv").out,
              HasSubstr(",9007199254740991,1,"));
}

TEST_F(Custom, NoScoreANonZeroExitOrAScoreOfNothingFailsUnlessAnyScoreWillDo) {
  const std::string options =
      "--seeds 1 --strategy 'exec:echo Score = -2.5' 'exec:echo Score = 0' exec:true 'exec:sh -c "
      "\"echo Score = 5; exit 1\"'";
  for (const Json& strategy :
       JsonOf(kSeedsOnly + options).at("strategies").get<std::vector<Json>>())
    EXPECT_EQ(strategy["failures"], 1);
  const Json any = JsonOf("shunt compare --game custom --minimize --any-score --out any " +
                          options)["strategies"];
  EXPECT_EQ(any[0]["mean_value"], -2.5);
  EXPECT_EQ(any[1]["score"], 0.75);
  EXPECT_THAT(Refusal("shunt report any runs"), HasSubstr("cannot be merged"));
}

TEST_F(Custom, ABrokenScorerIsNotBlamedOnTheSolver) {
  for (const std::string body :
       {"echo Traceback >&2; exit 1", "kill -SEGV $$", "no-such-program", "true"}) {
    folder.WriteScript("vis", body);
    EXPECT_THAT(Refusal(scored + "--strategy 'exec:echo 5'"), HasSubstr("broken")) << body;
    EXPECT_EQ(RunsIn(folder, "runs").size(), 0);
  }
  // One that works, but says "wrong" by its exit code alone.
  folder.WriteScript("vis", "grep -q 5 $2 || { echo not five >&2; exit 1; }; echo Score = 5");
  EXPECT_EQ(JsonOf(scored + "--strategy 'exec:echo 4' 'exec:echo 5'")["strategies"][1]["failures"],
            3);
  EXPECT_THAT(folder.Shell("shunt report runs").out, HasSubstr("not five"));
}

TEST_F(Custom, AGeneratorsCaseAndEveryPlaceholderReachTheCommand) {
  folder.WriteScript("note", "echo \"$(cat) $(cat $1) $2 $3 $4\"; echo Score = 1 >&2");
  JsonOf(kSeedsOnly +
         "--seeds 7 --generator 'echo case{case_seed}' --seed 40 --repeats 2 --time-limit 99.5 "
         "--strategy 'exec:./note {case} {case_seed} {seed} {time_limit}'");
  EXPECT_EQ(folder.Shell("shunt show runs 7 --repeat 2 --answer").out, "case7 case7 7 41 99.5\n");
  EXPECT_EQ(folder.Shell("shunt show runs 0007.txt --input").out, "case7\n");
}

TEST_F(Custom, MistakesAreRefusedBeforeAnythingIsWritten) {
  EXPECT_THAT(Refusal("shunt compare --game custom --seeds 1 --strategy exec:true --out runs"),
              HasSubstr("--maximise"));
  EXPECT_THAT(Refusal(kSeedsOnly + "--seeds 1 --strategy 'exec:cat {case}'"),
              HasSubstr("{case} needs"));
  EXPECT_THAT(Refusal(kSeedsOnly + "--seeds 1 --generator 'false {case_seed}' --strategy exec:cat"),
              HasSubstr("made no case"));
  EXPECT_THAT(Refusal(kSeedsOnly + "--seeds 1 --strategy anneal"), HasSubstr("give exec:COMMAND"));
  EXPECT_THAT(Refusal(kSeedsOnly + "--seeds 1 --strategy exec:true --baseline old"),
              HasSubstr("no --strategy has"));
  EXPECT_THAT(Refusal(kSeedsOnly + "--seeds 1 --strategy a=exec:true a=exec:false"),
              HasSubstr("two strategies"));
  EXPECT_FALSE(folder.Has("runs"));
}

TEST_F(Custom, AFolderOfTheUsersOwnIsRefusedAndLeftAlone) {
  folder.Write("runs/conclusion.json", "mine");
  EXPECT_THAT(Refusal(scored + "--strategy exec:cat"), HasSubstr("runs is not a run folder"));
  EXPECT_THAT(folder.List("runs"), testing::ElementsAre("conclusion.json"));
  JsonOf("mv runs/conclusion.json runs/.keep; " + scored + "--strategy 'exec:echo 5'");
}

TEST_F(Custom, AValueThatSolversDisagreeOnBelongsToEachRun) {
  folder.WriteScript("tell", R"(printf '[DATA] tries = %s\n[DATA] n = %s\nScore = 1\n' $1 $2)");
  const Json groups =
      JsonOf(kSeedsOnly +
             "--seeds 1..2 --group-by tries --strategy 'slow=exec:./tell 111 {case_seed}' "
             "'fast=exec:./tell 777 {case_seed}' broken=exec:false")["groups"];
  ASSERT_EQ(groups.size(), 2);
  EXPECT_EQ(groups[0]["bin"], "111 (2)");
  EXPECT_EQ(groups[0]["scores"]["slow"], 1);
  for (const char* other : {"fast", "broken"}) EXPECT_EQ(groups[0]["scores"][other], nullptr);
  const Json chosen = JsonOf("shunt report runs --where 'tries>500'")["strategies"];
  ASSERT_EQ(chosen.size(), 1);
  EXPECT_EQ(chosen[0]["name"], "fast");
  // A value that they agree on is the case's, and so also of a run that told none.
  EXPECT_EQ(JsonOf("shunt report runs --where n=2")["strategies"].size(), 3);
}

TEST_F(Custom, ReportFindsATableThatTheExperimentMade) {
  JsonOf(scored + "--strategy 'exec:echo 5' --best-known best.json");
  EXPECT_EQ(folder.Shell("cd cases; shunt report ../runs").err, "");
}

TEST_F(Custom, EitherDirectionOverrulesTheOtherInAConfigFile) {
  const std::string common =
      "game = 'custom'\nseeds = 1\nstrategy = 'exec:echo Score = 1'\nmaximise = true\n";
  folder.Write("lab.toml", common);
  EXPECT_EQ(JsonOf("shunt compare --config lab.toml --out a --minimize")["objective"], "minimise");
  folder.Write("lab.toml", common + "[compare]\nminimise = true\n");
  EXPECT_EQ(JsonOf("shunt compare --config lab.toml --out b")["objective"], "minimise");
  folder.Write("lab.toml", common + "minimise = true\n");
  EXPECT_THAT(Refusal("shunt compare --config lab.toml --out c"), HasSubstr("needs one of"));
  EXPECT_THAT(Refusal("shunt compare --game chess --out c"), HasSubstr("piecemover, custom"));
}

TEST_F(Custom, AConfigFileHoldsTheFlagsHoweverItIsSaved) {
  const std::string text =
      "# Ours\ngame = \"custom\"\nmaximise = true\ncases = \"cases\"\nout = \"runs\"\n"
      "scorer = \"./vis {case} {answer}\"\n[compare]\nstrategy = [\"a=exec:echo 5\", \"exec:echo "
      "6\"]\n[sweep]\nruns = 50\n";
  for (const std::string& saved :
       {text, "\xef\xbb\xbf" + absl::StrReplaceAll(text, {{"\n", "\r\n"}})}) {
    folder.Write("lab.toml", saved);
    EXPECT_EQ(LeaderOf("shunt compare --config lab.toml")["mean_value"], 6);
  }
  EXPECT_EQ(LeaderOf("shunt compare --strategy 'exec:echo 7' --config lab.toml")["mean_value"], 7);
}

TEST_F(Custom, AConfigFileIsReadAsToml) {
  folder.Write("lab.toml", R"(game = "custom"
maximise = true
minimise = false
seeds = 7
out = 'runs #1'
memory-limit = 1_000
strategy = "exec:echo Score = 9"
[compare]  # Its own come first.
strategy = [
  "exec:echo Score = 1",  # The old one.
  # "exec:echo Score = 8",
  "exec:sh -c \"echo '# of [x]'; echo Score = 5\" [y]",
]
[sweep]
runs = 9
)");
  EXPECT_EQ(LeaderOf("shunt compare --config lab.toml")["mean_value"], 5);
  EXPECT_TRUE(folder.Has("runs #1"));
}

TEST_F(Custom, AConfigFilesValuesAreKeptAsWritten) {
  const std::string name = "runs\u2013\uff08\uff12\uff09\u201c\u00a0\u200b\u2028";
  folder.Write("lab.toml", "game = 'custom'\nmaximise = true\nseeds = 1\nout = '" + name +
                               "'\nstrategy = 'exec:echo Score = 1'\n");
  JsonOf("shunt compare --config lab.toml");
  EXPECT_TRUE(folder.Has(name));
}

TEST_F(Custom, AWrongConfigFileIsRefusedWithItsLine) {
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"seedz = 4", "lab.toml:2: 'seedz' is not a flag"},
           {"config = 'lab.toml'", "lab.toml:2: 'config' is not a flag"},
           {"time-limit = 'soon'", "lab.toml:2: --time-limit must be a number"},
           {"game = 'PieceMover'", "lab.toml:2: unknown game 'PieceMover'"},
           {"seed = 99999999999999999999", "lab.toml:2: a seed must be"},
           {"seeds = [1, 2]", "lab.toml:2: 'seeds' takes one value"},
           {"seeds = 2026-01-02", "lab.toml:2: 'seeds' must be a string"},
           {"[compair]\nseeds = 1", "lab.toml:3: its section, 'compair', is not a command"},
           {"seeds = " + std::string(9000, '['), "lab.toml: it has more than 250 opening brackets"},
           {"seeds = 1 # caf\xe9", "lab.toml:2: a TOML file must be saved as UTF-8"},
           {"game = \u201ccustom\u201d", "2 | game = "},
           {"seeds = 1..9", "2 | seeds = 1..9"}}) {
    folder.Write("lab.toml", "out = 'runs'\n" + text);
    EXPECT_THAT(Refusal("shunt compare --config lab.toml"), HasSubstr(cause));
  }
  EXPECT_THAT(Refusal("shunt compare --config /dev/zero"), HasSubstr("larger than 16 KB"));
}

TEST_F(Custom, ATableKeepsTheBestValuesAndTheirAnswers) {
  JsonOf(scored + "--best-known best.json --strategy 'exec:echo 15'");
  EXPECT_DOUBLE_EQ(LeaderOf(scored + "--best-known best.json --strategy 'exec:echo 3'")["score"],
                   (1 + 0.2 + 0.2) / 3);
  EXPECT_EQ(folder.Shell("shunt show best.json 20 --answer; shunt show best.json 10 --answer").out,
            "15\n3\n");
  EXPECT_THAT(Refusal("shunt compare --game piecemover --seeds 1 --strategy gather --out other "
                      "--best-known best.json"),
              HasSubstr("its objective"));
}

TEST_F(Custom, ASweepMaximisesAndItsReportSaysTheSame) {
  folder.WriteScript("hill", "x=$(($1 - 37)); echo Score = $((1000 * $2 + 5000 - x * x))");
  const std::string sweep =
      "shunt sweep --game custom --maximise --seeds 1..30 --out runs --runs 200 "
      "--strategy 'exec:./hill {x} {case_seed}' --param x=0..100";
  const Json found = JsonOf(sweep);
  EXPECT_THAT(found["best"], testing::ContainsRegex("hill 3[5-9] "));
  EXPECT_EQ(found["beats_defaults"], true);
  Json reported = JsonOf("shunt report runs");
  reported["reused"] = 0;  // A report runs nothing, and so has no such field.
  for (const auto& field : found.items())
    EXPECT_EQ(reported[field.key()], field.value()) << field.key();
  EXPECT_EQ(folder.Shell(sweep + " --resume | head -n -2").out,
            folder.Shell("shunt report runs").out);
  const Json against = JsonOf(sweep + " --resume --baseline 'exec:./hill 37 99'");
  EXPECT_EQ(against["check"]["verdict"], "worse");
  EXPECT_GT(against["reused"], 100);
}

}  // namespace
}  // namespace shunt::cli
