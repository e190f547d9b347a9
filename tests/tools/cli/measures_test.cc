// Verdicts are by the user's own measure, and failures do not blur them.

#include "absl/strings/str_cat.h"
#include "tests/support/lab_fixture.h"

namespace shunt::cli {
namespace {

using io::Json;
using test::kSeedsOnly;
using testing::HasSubstr;
using testing::Not;

class Measures : public test::LabFixture {
 protected:
  // `big` wins the large cases by a little, and loses the small ones by much.
  Measures() {
    folder.WriteScript(
        "mine",
        R"(case $1$(($2 % ${3:-3})) in big0) v=13000;; big?) v=1;; small0) v=10000;; *) v=10;; esac
                                  echo Score = $((v + $2 % 2)))");
  }

  std::string Text(const std::string& command) const { return folder.Shell(command).out; }

  const std::string both =
      "--seeds 1..30 --strategy 'big=exec:./mine big {case_seed}' 'small=exec:./mine small "
      "{case_seed}'";
  const std::string sweep = "shunt sweep --game custom --maximise --out runs ";
};

TEST_F(Measures, TheTotalDecidesTheLeaderAndTheVerdictAndIsRemembered) {
  EXPECT_EQ(LeaderOf(kSeedsOnly + both)["name"], "small");
  EXPECT_EQ(LeaderOf("shunt report runs --rank-by total")["name"], "big");
  const Json found = JsonOf(kSeedsOnly + both + " --resume --tune total");
  EXPECT_EQ(found["strategies"][0]["total"], 130035);
  EXPECT_EQ(found["strategies"][1]["verdict"], "worse");
  EXPECT_EQ(found["strategies"][1]["against_leader"]["difference"], (100215 - 130035) / 30.0);
  EXPECT_EQ(JsonOf(kSeedsOnly + both + " --resume")["rank_by"], "total");
  EXPECT_THAT(Text("shunt report runs"),
              testing::ContainsRegex("ranked by total\n.* total .*\n  big +30 +130035 "));
  EXPECT_THAT(Refusal("shunt report runs --rank-by sum"),
              HasSubstr("must be value or total or time, not 'sum'"));
}

TEST_F(Measures, TheBestVersionIsByTheMeasureInEveryCommand) {
  for (const std::string kind : {"big", "small"})
    JsonOf(absl::StrCat(kSeedsOnly, "--rank-by total --seeds 1..30 --strategy 'mine=exec:./mine ",
                        kind, " {case_seed}'"));
  EXPECT_EQ(JsonOf("shunt history runs")["versions"][0]["best"], true);
  EXPECT_EQ(JsonOf("shunt history runs --rank-by value")["versions"][1]["best"], true);
  EXPECT_THAT(Text("shunt show runs 3 --strategy mine@best"), HasSubstr("value 13001"));
  JsonOf("shunt compare --game custom --maximise --out other " + both);
  EXPECT_THAT(Refusal("shunt report runs other"), HasSubstr("give --rank-by"));
}

TEST_F(Measures, ASweepSeeksTheTotalAndKeepsItsConclusionToThatMeasure) {
  const Json found = JsonOf(sweep +
                            "--rank-by total --seeds 1..60 --strategy 'exec:./mine {kind} "
                            "{case_seed} 2' --param kind=small,big");
  EXPECT_THAT(found["best"], HasSubstr("big"));
  EXPECT_EQ(found["effects"]["measure"], "value per case");
  const Json by_value = JsonOf("shunt report runs --rank-by value");
  EXPECT_FALSE(by_value.contains("best"));
  EXPECT_THAT(by_value["strategies"][0]["spec"], HasSubstr("small"));
}

TEST_F(Measures, FewerFailuresComeFirstInATotalThatIsMinimised) {
  folder.WriteScript("cheap", "[ $1 != 9 ] && echo Score = $1");
  const Json rows = JsonOf(
      "shunt compare --game custom --minimise --rank-by total --seeds 1..9 --out runs --strategy "
      "'exec:./cheap {case_seed}' 'dear=exec:echo Score = 2{case_seed}'")["strategies"];
  EXPECT_EQ(rows[0]["name"], "dear");
  EXPECT_EQ(rows[1]["verdict"], "more failures, but otherwise better");
}

TEST_F(Measures, AFailureNeverRaisesATotalOfNegativeValues) {
  folder.WriteScript("half", "[ $(($1 % 2)) = 0 ] && echo Score = -5");
  const std::string compare =
      "shunt compare --game custom --maximise --any-score --rank-by total --seeds 1..20 --out runs "
      "--strategy ";
  for (const char* mine :
       {"'m=exec:echo Score = -5'", "m=exec:false", "'m=exec:./half {case_seed}'"})
    Text(compare + mine);
  EXPECT_EQ(JsonOf("shunt history runs")["versions"][0]["best"], true);
}

TEST_F(Measures, ASettingThatWorksBeatsDefaultsThatHangOrCrashByNoInventedFigure) {
  folder.WriteScript("mode", "[ $1 = hang ] && sleep 9; [ $1 = crash ] && exit 1; echo Score = 5");
  for (const std::string broken : {"hang", "crash"}) {
    const std::string text =
        Text(absl::StrCat("shunt sweep --game custom --minimise --rank-by total --time-limit 0.5 "
                          "--seeds 1..30 --out ",
                          broken, " --strategy 'exec:./mode {k}' --param k=", broken, ",ok"));
    EXPECT_THAT(text, HasSubstr("It is better than the defaults"));
    EXPECT_THAT(text, Not(HasSubstr("ahead by")));
  }
}

TEST_F(Measures, AFolderThatRanksByTimeNeedsNoDirectionAgain) {
  const std::string compare =
      "shunt compare --game custom --seeds 1 --strategy exec:true --out runs";
  EXPECT_THAT(Refusal(compare), HasSubstr("needs one of --maximise"));
  JsonOf(compare + " --rank-by time");
  EXPECT_EQ(JsonOf(compare)["rank_by"], "time");
}

TEST_F(Measures, AQuotedValueIsSelectedAsItWasListed) {
  folder.WriteScript("any", "echo Score = 1");
  JsonOf(sweep + R"(--seeds 1..6 --strategy 'exec:./any {x}' --param 'x="","1,2",3')");
  for (const std::string value : {"", "1,2"}) {
    const Json rows = JsonOf("shunt report runs --where 'x=\"" + value + "\",x!=3'")["strategies"];
    EXPECT_EQ(rows.size(), 1) << value;
  }
}

TEST_F(Measures, AFailedRepeatNeverLowersATotalThatIsMinimised) {
  folder.WriteScript("once", "[ $1 = 1 ] && echo Score = 10");
  EXPECT_EQ(LeaderOf("shunt compare --game custom --minimise --seeds 1 --repeats 2 --out runs "
                     "--strategy 'exec:./once {seed}'")["total"],
            10);
}

TEST_F(Measures, ByTimeNoScoreIsNeededAndAFailureCountsTwiceTheLimit) {
  folder.WriteScript("sat", "[ $1 = 1 ] && exit 10; [ $1 = 2 ] && exit 20; exit 30");
  const std::string command =
      "shunt compare --game custom --rank-by time --time-limit 1000 --seeds 1..4 --out runs "
      "--strategy 'exec:./sat {case_seed}' ";
  const Json row = LeaderOf(command + "--ok-exit 10,20");
  EXPECT_EQ(row["failures"], 2);
  EXPECT_NEAR(row["par2"], 1000, 30);
  EXPECT_EQ(LeaderOf("shunt report runs")["par2"], row["par2"]);
  EXPECT_EQ(LeaderOf("shunt report runs --rank-by value")["causes"]["no score"], 2);
  EXPECT_THAT(Refusal(command + "--ok-exit 10,20,30 --resume"), HasSubstr("cannot resume"));
  EXPECT_THAT(Refusal(command + "--ok-exit 10,256"),
              HasSubstr("from 0 to 255, as in 10,20, not '256'"));
  folder.Write("codes.toml", "ok-exit = [10, 20, 30]\n");
  EXPECT_EQ(LeaderOf(command + "--config codes.toml")["failures"], 0);
}

TEST_F(Measures, AnAnswerInTheGraceCountsButNotByTime) {
  folder.WriteScript("anytime", "trap 'echo Score = 7; exit' TERM; while :; do sleep 0.05; done");
  folder.WriteScript("deaf", "trap '' TERM; echo Score = 9; exec sleep 999");
  const Json rows = JsonOf(kSeedsOnly +
                           "--seeds 1 --jobs 3 --time-limit 1 --grace 2 --strategy 'exec:sh -c "
                           "\"./anytime; true\"' exec:./deaf 'exec:sleep 999'")["strategies"];
  EXPECT_EQ(rows[0]["mean_value"], 7);
  for (const int place : {1, 2}) EXPECT_EQ(rows[place]["causes"]["timeout"], 1);
  EXPECT_EQ(LeaderOf("shunt report runs --rank-by time")["par2"], 2);
  EXPECT_THAT(Refusal(kSeedsOnly + "--seeds 1 --time-limit 1 --strategy exec:true"),
              HasSubstr("--grace 2, not unset"));
}

TEST_F(Measures, EachRunHasAnEmptyFolderThatItsScorerSeesToo) {
  folder.WriteScript(
      "writes",
      R"sh([ -z "$(ls -A "$1")" ] && echo Score = $2 >"$1/result" && echo "$1" >>seen)sh");
  const std::string command = kSeedsOnly +
                              "--seeds 1..4 --jobs 4 --scorer 'cat {scratch}/result' --strategy "
                              "'a=exec:./writes {scratch} {case_seed}'";
  EXPECT_EQ(LeaderOf(command)["total"], 10);
  EXPECT_EQ(Text("sort -u seen | wc -l; ls -d $(cat seen)"), "4\n");
  EXPECT_EQ(LeaderOf(command)["against_previous"]["cases"], 4);
}

TEST_F(Measures, RoundingMakesNoDifferenceButWholeNumbersAreExact) {
  const std::string command =
      kSeedsOnly + "--seeds 1..8 --any-score --strategy 'exec:echo Score = ";
  for (const std::string measure : {"value", "total"}) {
    const Json rows = JsonOf(absl::StrCat(
        command, "42' 'exec:echo Score = 41.9999999999999' --rank-by ", measure))["strategies"];
    EXPECT_THAT(rows[1]["verdict"], testing::StartsWith("same values"));
    EXPECT_EQ(rows[1]["bests"], 8);
  }
  for (const std::string pair :
       {"4000000000001' 'exec:echo Score = 4000000000000'", "42' 'exec:echo Score = 41.99999'"})
    EXPECT_EQ(JsonOf(command + pair)["strategies"][1]["verdict"], "worse");
}

TEST_F(Measures, AListedValueReachesTheSolverWholeOrIsRefused) {
  folder.WriteScript("note", R"(echo "$#<$1>" >>seen; echo Score = 1)");
  const std::string command = sweep + "--seeds 1..2 --strategy 'exec:./note {x}' --param ";
  JsonOf(command + R"('x="", "1,2",it'\''s')");
  EXPECT_EQ(Text("LC_ALL=C sort -u seen"), "1<1,2>\n1<>\n1<it's>\n");
  for (const std::string values :
       {"x=,a", "x=a,", "x=[1,2],[3,4]", "x=a\\,b", "x=\"a,b", "x=\"a\"b"})
    EXPECT_THAT(Refusal(absl::StrCat(command, "'", values, "'")), HasSubstr("needs quotes"))
        << values;
}

TEST_F(Measures, AValueOfTheRunIsAColumn) {
  folder.WriteScript(
      "tells", "echo [DATA] size = $1 >&2; echo [DATA] nodes = $(($1 * $2)) >&2; echo Score = $2");
  const Json row = LeaderOf(
      kSeedsOnly +
      "--seeds 1..3 --strategy 'exec:./tells {case_seed} 100' 'exec:./tells {case_seed} 7'");
  EXPECT_EQ(row["data"].dump(), R"({"nodes":200.0})");
  EXPECT_THAT(Text("shunt report runs"),
              testing::AllOf(HasSubstr("  nodes  "), Not(HasSubstr("size"))));
  EXPECT_EQ(Text("shunt report runs --format runs-csv | sed 's/.*,//' | xargs"),
            "nodes 100 7 200 14 300 21\n");
  JsonOf(kSeedsOnly + "--seeds 1..3 --strategy 'later=exec:./tells {case_seed} 1000'");
  EXPECT_EQ(LeaderOf("shunt report runs")["data"]["nodes"], 2000);
}

TEST_F(Measures, ASettingThatOftenFailsDoesNotTieAndBlursNoEffect) {
  folder.WriteScript(
      "flaky",
      "[ $1$(($2 % 2)) = 30 ] && exit 1; echo Score = $((1000000 + $1 * 1000 + $2 * $1 % 5))");
  const Json found =
      JsonOf(sweep +
             "--seeds 1..24 --strategy 'exec:./flaky {x} {case_seed}' --param x=-9,-8,-7,-6,1,2,3");
  EXPECT_EQ(found["ties"].size(), 0);
  const Json& level = found["effects"]["parameters"][0]["levels"][6];
  EXPECT_EQ(level["failures"], 8);
  EXPECT_NEAR(level["change"], 0.001, 1e-5);
}

TEST_F(Measures, ASweepGivesUpOnASettingThatHangsAndTellsOfTheEndOfARange) {
  folder.WriteScript("hangs", "[ $1 = 1 ] && echo >>hung && exec sleep 999; echo Score = $1");
  const std::string text = Text(sweep +
                                "--seeds 1..18 --time-limit 1 --jobs 3 --method grid --strategy "
                                "'exec:./hangs {x}' --param x=1..3:1");
  EXPECT_EQ(folder.Read("hung"), "\n\n\n");
  EXPECT_THAT(text, HasSubstr("Its parameters are x=3.\nx=3 is at the end of its range"));
  EXPECT_THAT(Text("shunt report runs"), HasSubstr("x=3 is at the end"));
}

TEST_F(Measures, CrashesAreGroupedByTheirPlace) {
  folder.Write("bugs.py", "import sys\nn = int(sys.argv[1])\nif n < 4: {}['abcd'[n]]\n{}['z']\n");
  folder.WriteScript("quits", "echo step $1 | tr 0-9 a-j >&2; exit 1");
  const Json rows = JsonOf(
      kSeedsOnly +
      "--seeds 1..4 --strategy 'exec:python3 bugs.py {case_seed}' 'exec:./quits {case_seed}'")
      ["strategies"];
  ASSERT_EQ(rows[0]["failure_kinds"].size(), 2);
  EXPECT_EQ(rows[0]["failure_kinds"][0]["runs"], 3);
  EXPECT_THAT(rows[0]["failure_kinds"][1]["details"], HasSubstr("bugs.py\", line 4"));
  EXPECT_EQ(rows[1]["failure_kinds"].size(), 1);
}

}  // namespace
}  // namespace shunt::cli
