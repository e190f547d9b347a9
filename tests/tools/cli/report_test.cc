#include <algorithm>

#include "tests/support/lab_fixture.h"

namespace shunt::cli {
namespace {

using testing::HasSubstr;

class Reports : public test::LabFixture {
 protected:
  const std::string grid =
      "shunt sweep --game straightline --seeds 1..45 --work-limit 100000 --out runs "
      "--strategy beam:horizon=1 --param horizon=1,4,0 width=1,16";
};

TEST_F(Reports, ParametersChooseAndGroupRunsAndAreColumns) {
  EXPECT_EQ(JsonOf(grid + " --where width=16 --group-by horizon")["groups"][2]["bin"], "0 (all)");
  const io::Json narrow = JsonOf("shunt report runs --where 'width<16,size=10'");
  ASSERT_EQ(narrow["strategies"].size(), 3);
  EXPECT_EQ(narrow["strategies"][0]["parameters"]["width"], "1");
  EXPECT_EQ(narrow["best"], JsonOf("shunt report runs")["best"]);
  EXPECT_THAT(folder.Shell("shunt report runs --format csv").out, HasSubstr(",horizon,width\n"));
  EXPECT_THAT(folder.Shell("shunt report runs --format runs-csv").out, HasSubstr(",4,16\n"));
}

TEST_F(Reports, WhatCannotBeShownIsNamedInEveryFormat) {
  JsonOf(grid);
  for (const std::string format : {"text", "markdown", "csv", "runs-csv", "json", "html"}) {
    const std::string report = "shunt report runs --format " + format;
    EXPECT_THAT(Refusal(report + " --group-by girth"), HasSubstr("unknown feature 'girth'"));
    EXPECT_THAT(Refusal(report + " --where girth=1"), HasSubstr("the parameters horizon, width"));
    EXPECT_THAT(Refusal(report + " --where size=9"), HasSubstr("no case meets"));
    EXPECT_THAT(Refusal(report + " --where width=9"), HasSubstr("no run meets"));
  }
  EXPECT_THAT(Refusal("shunt report runs -o out.PNG"), HasSubstr("unknown ending .png"));
  EXPECT_THAT(Refusal("shunt show runs 1 -o out.gif"), HasSubstr("unknown ending .gif"));
  EXPECT_THAT(Refusal("shunt generate straightline | shunt replay - -o a.pdf"), HasSubstr(".html"));
  EXPECT_THAT(folder.Shell("shunt report runs -o out.old").err, HasSubstr("written as text"));
  EXPECT_THAT(folder.Read("out.old"), testing::StartsWith("Best: "));
}

TEST_F(Reports, WorkIsWhatIsComparedIfTheMovesNeverDiffer) {
  const io::Json effects = JsonOf(
      "shunt sweep --game straightline --seeds 1..30 --work-limit 1000000 --out runs "
      "--strategy ida --param skip_reorderings=true,false")["effects"];
  EXPECT_EQ(effects["measure"], "work");
}

TEST_F(Reports, ExplainNamesTheGoalThatSolveFinds) {
  ASSERT_EQ(folder.Shell("shunt generate straightline --seed 5 -o in.txt").exit, 0);
  const io::Json solved = JsonOf("shunt solve in.txt");
  const io::Json goals = JsonOf("shunt explain in.txt --work-limit 10000000")["goals"];
  ASSERT_EQ(goals.size(), 88);
  const io::Json& nearest = *std::min_element(
      goals.begin(), goals.end(),
      [](const io::Json& a, const io::Json& b) { return a["moves"] < b["moves"]; });
  EXPECT_EQ(nearest["moves"], solved["moves"]);
  EXPECT_THAT(folder.Shell("shunt explain in.txt --work-limit 500").out,
              HasSubstr("the limit came first"));
}

TEST_F(Reports, ExplainCountsTheGroupsAndTheCellsBetweenThem) {
  folder.Write("board.txt", "5\n10001\n00001\n00000\n00000\n00000\n");
  const io::Json json = JsonOf("shunt explain board.txt");
  EXPECT_EQ(json["lower_bound"], 3);
  EXPECT_EQ(
      json["groups"].dump(),
      R"([{"colour":1,"pieces":2,"row":0,"column":4},{"colour":1,"pieces":1,"row":0,"column":0}])");
}

}  // namespace
}  // namespace shunt::cli
