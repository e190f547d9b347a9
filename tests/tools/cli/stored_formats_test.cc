// What users stored with a release must open whole in every later one. The files in
// fixtures/format1 were written by release 602b337, and those in fixtures/format2 by
// release 1d10921, as were the reports on them.

#include <filesystem>

#include "gmock/gmock.h"
#include "io/json.h"
#include "io/stored/best_known.h"
#include "io/stored/fingerprint.h"
#include "tests/support/process.h"
#include "tests/support/run_logs.h"

namespace shunt::cli {
namespace {

class FormatOne : public testing::Test {
 protected:
  FormatOne() {
    std::filesystem::copy(test::FixturePath("format1"), folder / "",
                          std::filesystem::copy_options::recursive);
  }

  test::Folder folder;
};

TEST_F(FormatOne, RunFoldersGiveEveryRunAsTheyDid) {
  for (const std::string name : {"compared", "swept"}) {
    const char* later_columns = name == "swept" ? " | cut -d, -f1-10" : "";
    const test::Finished run =
        folder.Shell("shunt report " + name + " --format runs-csv" + later_columns);
    EXPECT_EQ(run.out, folder.Read(name + ".csv"));
    EXPECT_EQ(run.err, "");
  }
}

TEST_F(FormatOne, TheTableKeepsItsRecordsAndScoresNewRuns) {
  const io::BestKnown table = io::ReadBestKnown(folder / "best.json").value().records;
  ASSERT_EQ(table.size(), 6);
  EXPECT_EQ(table.at("ae9d44351bda").value, 1);
  const test::Finished run = folder.Shell(
      "shunt compare --cases cases --strategy gather --out new --best-known best.json --json");
  EXPECT_DOUBLE_EQ(io::Json::parse(run.out)["strategies"][0]["score"], (11.0 / 18 + 1.0 / 4) / 2);
  const io::BestKnown after = io::ReadBestKnown(folder / "best.json").value().records;
  for (const auto& [fingerprint, record] : table) {
    EXPECT_EQ(after.at(fingerprint).value, record.value);
    EXPECT_EQ(after.at(fingerprint).case_name, record.case_name);
  }
}

// A case whose fingerprint differed would be called changed, and lose its runs and its record.
TEST_F(FormatOne, RunFoldersAreExtendedOnTheSameCases) {
  for (const std::string options :
       {"--cases cases --work-limit 2000 --strategy beam --out compared",
        "--game straightline --colours 10 --seeds 1..6 --work-limit 10000 --strategy greedy "
        "--out swept"}) {
    const test::Finished run = folder.Shell("shunt compare " + options);
    EXPECT_EQ(run.exit, 0);
    EXPECT_EQ(run.err, "");
  }
  EXPECT_EQ(test::RunsIn(folder, "compared").size(), 8 + 2);
  EXPECT_EQ(test::RunsIn(folder, "swept").size(), 12 + 6);
}

class FormatTwo : public testing::Test {
 protected:
  FormatTwo() {
    std::filesystem::copy(test::FixturePath("format2"), folder / "",
                          std::filesystem::copy_options::recursive);
  }

  test::Folder folder;
};

TEST_F(FormatTwo, RunFoldersGiveEveryRunAsTheyDid) {
  for (const std::string name : {"compared", "swept", "custom"}) {
    const test::Finished run = folder.Shell("shunt report " + name + " --format runs-csv");
    EXPECT_EQ(run.out, folder.Read(name + ".csv"));
    EXPECT_EQ(run.err, "");
    EXPECT_EQ(folder.Shunt({"report", name, "-o", "report.html"}).exit, 0);
  }
}

TEST_F(FormatTwo, InputsAndAnswersAreStillThere) {
  EXPECT_EQ(folder.Shell("shunt show custom 2 --strategy mine --repeat 2 --answer").out, "22\n");
  EXPECT_EQ(folder.Shell("shunt show custom.json 2 --answer").out, "22\n");
  for (const std::string source : {"compared 1 --strategy old", "best.json 1"}) {
    EXPECT_EQ(folder
                  .Shell("shunt show compared 1 --input >case; shunt show " + source +
                         " --answer | shunt verify case -")
                  .exit,
              0);
  }
}

TEST_F(FormatTwo, ACommandsBuildsAreItsFirstVersions) {
  const std::string history = "shunt history custom --json";
  EXPECT_EQ(io::Json::parse(folder.Shell(history).out)["versions"][0]["version"], 1);
  EXPECT_EQ(folder.Shell("shunt show custom 2 --strategy mine@1 --repeat 2 --answer").out, "22\n");
}

TEST(Fingerprint, IsAsInEveryRelease) {
  EXPECT_EQ(io::Fingerprint(""), "000000000000");
  EXPECT_EQ(io::Fingerprint("4\n1200\n0120\n0000\n0000\n"), "ae9d44351bda");
}

}  // namespace
}  // namespace shunt::cli
