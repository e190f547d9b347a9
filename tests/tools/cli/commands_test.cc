#include "gmock/gmock.h"
#include "io/json.h"
#include "tests/support/process.h"
#include "tests/support/puzzles.h"

namespace shunt::cli {
namespace {

using io::Json;
using test::Finished;
using test::Folder;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Verify, AcceptsAValidAnswerAndRejectsAWrongOne) {
  const Folder folder;
  folder.Write("in.txt", test::kNearWin);
  EXPECT_EQ(folder.Shell("shunt solve in.txt | shunt verify in.txt - --json").out,
            "{\"valid\":true,\"moves\":1}\n");
  const Finished wrong = folder.Shunt({"verify", "in.txt", "-"}, "I 1L 0313\n0011\n");
  EXPECT_EQ(wrong.exit, 1);
  EXPECT_THAT(wrong.out, HasSubstr("stdin:2: move 1, 0011: the swap is diagonal"));
  EXPECT_EQ(folder.Shunt({"verify", "in.txt", "absent.txt"}).exit, 2);
}

TEST(Generate, WritesAFileForEachSeedWithTheGamesOptions) {
  const Folder folder;
  const std::string command = "shunt generate straightline --size 6 --turns 2 --dice 3D ";
  ASSERT_EQ(folder.Shell(command + "--seeds 9..10 -o cases").exit, 0);
  EXPECT_THAT(folder.List("cases"), ElementsAre("0009.txt", "0010.txt"));
  EXPECT_EQ(folder.Read("cases/0010.txt"), folder.Shell(command + "--seed 10").out);
  EXPECT_THAT(folder.Read("cases/0010.txt"),
              testing::MatchesRegex("([0-3]{6}\n){6}(3D [0-5 ]+\n){2}"));
}

TEST(Generate, RefusesImpossibleOptions) {
  for (const std::string options :
       {"--size 33", "--dice 5L", "--quadrants --size 5", "--seeds 1..2"}) {
    EXPECT_EQ(Folder().Shell("shunt generate straightline " + options).exit, 2) << options;
  }
}

TEST(Strategies, ListsEachParameterWithItsRange) {
  EXPECT_THAT(Folder().Shunt({"strategies"}).out, HasSubstr("branch (1..256, default 6)"));
  const Json list = Json::parse(Folder().Shunt({"strategies", "--json"}).out)["strategies"];
  ASSERT_GE(list.size(), 4);
  for (const Json& strategy : list) {
    for (const Json& parameter : strategy["parameters"]) {
      EXPECT_LE(parameter["min"], parameter["default"]) << parameter.dump();
      EXPECT_LE(parameter["default"], parameter["max"]) << parameter.dump();
    }
  }
}

TEST(Generate, TakesEitherSpellingOfColours) {
  const Folder folder;
  const std::string two = folder.Shell("shunt generate straightline --colours 2").out;
  EXPECT_EQ(folder.Shell("shunt generate straightline --colors 2").out, two);
  EXPECT_NE(folder.Shell("shunt generate straightline").out, two);
}

TEST(Strategies, ListsOneGameWithWhatItsMultipliersMultiply) {
  const std::string list = Folder().Shunt({"strategies", "piecemover"}).out;
  EXPECT_THAT(list, testing::Not(HasSubstr("straightline")));
  EXPECT_THAT(list, testing::ContainsRegex("first_temperature .* times [0-9.]+ to [0-9.]+, by"));
}

}  // namespace
}  // namespace shunt::cli
