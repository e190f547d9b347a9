// What users stored with a release must open whole in every later one. The files in
// fixtures/format1, format2 and format3 were written by the releases 602b337, 1d10921 and 93f7642,
// as were the reports on them.

#include <filesystem>
#include <set>

#include "absl/strings/str_split.h"
#include "io/stored/best_known.h"
#include "io/stored/identity.h"
#include "tests/support/lab_fixture.h"

namespace shunt::cli {
namespace {

template <char kFormat>
class OldFormat : public test::LabFixture {
 protected:
  OldFormat() {
    std::filesystem::copy(test::FixturePath(std::string("format") + kFormat), folder / "",
                          std::filesystem::copy_options::recursive);
  }
};

using FormatOne = OldFormat<'1'>;
using FormatTwo = OldFormat<'2'>;
using FormatThree = OldFormat<'3'>;

// The order of solvers that tie is no part of a format.
std::multiset<std::string> RowsOf(const std::string& table) { return absl::StrSplit(table, '\n'); }

TEST_F(FormatOne, RunFoldersGiveEveryRunAsTheyDid) {
  for (const std::string name : {"compared", "swept"}) {
    const char* later_columns = name == "swept" ? " | cut -d, -f1-10" : "";
    const test::Finished run =
        folder.Shell("shunt report " + name + " --format runs-csv" + later_columns);
    EXPECT_EQ(RowsOf(run.out), RowsOf(folder.Read(name + ".csv")));
    EXPECT_EQ(run.err, "");
  }
}

TEST_F(FormatOne, TheTableKeepsItsRecordsAndScoresNewRuns) {
  const io::BestKnown table = io::ReadBestKnown(folder / "best.json").value().records;
  ASSERT_EQ(table.size(), 6);
  EXPECT_EQ(table.at("ae9d44351bda").value, 1);
  const test::Finished run = folder.Shell(
      "shunt compare --cases cases --strategy gather --out new --best-known best.json --json");
  EXPECT_DOUBLE_EQ(io::Json::parse(run.out)["strategies"][0]["score"], (11.0 / 18 + 1) / 2);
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

TEST_F(FormatTwo, RunFoldersGiveEveryRunAsTheyDid) {
  for (const std::string name : {"compared", "swept", "custom"}) {
    const test::Finished run = folder.Shell("shunt report " + name + " --format runs-csv");
    EXPECT_EQ(RowsOf(run.out), RowsOf(folder.Read(name + ".csv")));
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

TEST_F(FormatTwo, ANewVersionFollowsThemAndIsComparedWithThem) {
  const std::string command =
      "shunt compare --game custom --maximise --seeds 1..2 --generator 'echo {case_seed}' --scorer "
      "'sh -c \"echo Score = $(cat)\"' --strategy 'mine=exec:echo 99' --out custom";
  for (const int version : {2, 3}) {
    const io::Json row = LeaderOf(command);
    EXPECT_EQ(row["version"], version);
    EXPECT_EQ(row["against_previous"]["cases"], 2);
  }
  EXPECT_EQ(JsonOf("shunt history custom")["versions"][0]["runs"], 4);
}

TEST_F(FormatTwo, EachBuildIsAVersionUnlessFreshSetItAside) {
  ASSERT_EQ(folder
                .Shell(R"(cd custom; old=$(ls runs-*)
                          sed 's/"build":"4/"build":"5/' $old >runs-2.jsonl
                          sed 's/"value":/"generation":1,"value":7/' runs-2.jsonl >runs-3.jsonl)")
                .exit,
            0);
  const io::Json versions = JsonOf("shunt history custom")["versions"];
  ASSERT_EQ(versions.size(), 2);
  EXPECT_EQ(versions[0]["mean_value"], 16.5);
  EXPECT_EQ(versions[1]["mean_value"], 716.5);
}

TEST_F(FormatThree, RunFoldersGiveEveryRunAndConclusionAsTheyDid) {
  for (const std::string name : {"compared", "swept", "custom"}) {
    const test::Finished run = folder.Shell("shunt report " + name + " --format runs-csv");
    EXPECT_EQ(RowsOf(run.out), RowsOf(folder.Read(name + ".csv")));
    EXPECT_EQ(run.err, "");
    EXPECT_EQ(folder.Shunt({"report", name, "-o", "report.html"}).exit, 0);
  }
  // Since then the tables have come to say how they are ranked.
  EXPECT_EQ(folder.Shell("shunt report compared | sed 's/, ranked by value$//'").out,
            folder.Read("compared.txt"));
  EXPECT_EQ(
      folder.Shell("shunt report swept | sed 's/, ranked by value$//; /^Score is the mean/d'").out,
      folder.Read("swept.txt"));
  const io::Json report = JsonOf("shunt report custom");
  EXPECT_EQ(report["effects"]["parameters"][0]["name"], "x");
  const io::Json& rows = report["strategies"];
  EXPECT_EQ(std::ranges::find(rows, "baseline", [](const io::Json& row) { return row["verdict"]; })
                ->at("spec"),
            "exec:{build}/main 5");
}

TEST_F(FormatThree, VersionsPicturesAndRecordsAreStillThere) {
  const io::Json before = io::Json::parse(folder.Read("history.json"))["versions"];
  const io::Json now = JsonOf("shunt history custom")["versions"];
  ASSERT_EQ(now.size(), 4);
  for (size_t place = 0; place < now.size(); ++place) {
    for (const char* field :
         {"label", "spec", "date", "comment", "runs", "failures", "score", "best"})
      EXPECT_EQ(now[place][field], before[place][field]) << field;
  }
  EXPECT_EQ(folder.Shell("shunt show custom 2 --strategy mine@best -o -").out, "<p>320</p>\n");
  EXPECT_EQ(folder.Shell("shunt show custom 3 --strategy mine --stderr").out, "no route\n");
  EXPECT_EQ(folder.Shell("shunt show custom.json 4 --answer").out, "340\n");
  EXPECT_EQ(
      folder
          .Shell(
              "shunt show best.json 1 --answer | shunt verify <(shunt show compared 1 --input) -")
          .exit,
      0);
}

TEST_F(FormatThree, AnOldBuildRunsOnANewCaseBesideANewVersion) {
  folder.WriteScript("source", "echo 999");
  const io::Json found = JsonOf(
      "shunt compare --game custom --maximise --cases in --scorer './vis {case}' --build './make "
      "{build}' --best-known custom.json --out custom --strategy 'mine=exec:{build}/main' "
      "--baseline mine@1");
  EXPECT_EQ(found["reused"], 6);
  EXPECT_EQ(found["strategies"][0]["version"], 4);
  EXPECT_EQ(found["strategies"][0]["against_best"]["label"], "mine@2");
  EXPECT_EQ(folder.Shell("shunt show custom 7 --strategy mine@1 --answer").out, "170\n");
  EXPECT_EQ(JsonOf("shunt history custom")["versions"].size(), 5);
  EXPECT_EQ(JsonOf("shunt report custom")["effects"]["parameters"][0]["name"], "x");
}

TEST(Fingerprint, IsAsInEveryRelease) {
  EXPECT_EQ(io::Fingerprint(""), "000000000000");
  EXPECT_EQ(io::Fingerprint("4\n1200\n0120\n0000\n0000\n"), "ae9d44351bda");
}

}  // namespace
}  // namespace shunt::cli
