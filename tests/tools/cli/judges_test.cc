// Scorers are kept apart, and runs are compared only if one judge scored them.

#include <unistd.h>

#include "absl/strings/str_cat.h"
#include "tests/support/lab_fixture.h"

namespace shunt::cli {
namespace {

using io::Json;
using test::kSeedsOnly;
using testing::HasSubstr;

class Judges : public test::LabFixture {
 protected:
  // The scorer rests on a file that its command does not name.
  Judges() { folder.WriteScript("judge", "echo Score = $(($(cat) * $(cat factor)))"); }

  Json Compare(int factor, const std::string& flags = "") const {
    folder.Write("factor", std::to_string(factor));
    return LeaderOf(kScored + flags);
  }

  // Four scorers at once write to one file in a subfolder, and all but one draw a picture.
  void ExpectOwnScoresAndPictures(const std::string& launcher) const {
    folder.Write("work/logs/last", "precious");
    folder.Write("work/out/vis.svg", "stale");
    folder.WriteScript("work/judge",
                       "cat >logs/last; sleep 0.05; read a <logs/last\n"
                       "[ $a = 3 ] || echo picture $a >out/vis.svg; echo Score = $a");
    const std::string shard = absl::StrCat(
        launcher,
        " shunt compare --game custom --maximise --seeds 1..4 --jobs 2 --out ../runs --scorer "
        "./judge --picture out/vis.svg --strategy 'exec:echo {case_seed}' --shard ");
    const test::Finished run =
        folder.Shell(absl::StrCat("cd work; ", shard, "1/2 & ", shard, "2/2 && wait $!"));
    ASSERT_EQ(run.exit, 0) << run.err;
    EXPECT_EQ(folder.Shell("shunt report runs --format runs-csv | cut -d, -f3").out,
              "value\n1\n2\n3\n4\n");
    EXPECT_EQ(folder.Shell("for n in 1 2 3 4; do shunt show runs $n -o -; done").out,
              "picture 1\npicture 2\npicture 4\n");
  }

  // Whether a user who is not root may mount an overlay of the folder.
  bool AllowsOverlays(const std::string& launcher) const {
    return folder
               .Shell(absl::StrCat("mkdir -m 777 probe; cd probe; ", launcher,
                                   " unshare -Urm sh -c 'mkdir l u w; mount -t overlay -o "
                                   "userxattr,lowerdir=l,upperdir=u,workdir=w x l'; allowed=$?; "
                                   "chmod -R u+rwx .; exit $allowed"))
               .exit == 0;
  }

  static inline const std::string kScored =
      kSeedsOnly + "--seeds 1..3 --scorer ./judge --strategy 'mine=exec:echo {case_seed}' ";
};

TEST_F(Judges, InAnOverlayScorersNeverMeetAndLeaveTheFolderAlone) {
  if (!AllowsOverlays("")) GTEST_SKIP() << "this kernel allows no overlay";
  ExpectOwnScoresAndPictures("");
  EXPECT_EQ(folder.Read("work/logs/last"), "precious");
  EXPECT_THAT(folder.List("work"), testing::ElementsAre("judge", "logs", "out"));
}

TEST_F(Judges, AUserWhoIsNotRootGetsOverlaysTooAndLeavesNothingBehind) {
  const std::string user = "setpriv --reuid 4321 --regid 4321 --clear-groups";
  ASSERT_EQ(folder.Shell("chmod 777 .; mkdir -m 777 tmp; cp $(command -v shunt) .").exit, 0);
  if (!AllowsOverlays(user)) GTEST_SKIP() << "only root can be another user, and it needs overlays";
  ExpectOwnScoresAndPictures("chown -R 4321:4321 .; TMPDIR=$PWD/../tmp PATH=..:$PATH " + user +
                             " env");
  EXPECT_EQ(folder.Read("work/logs/last"), "precious");
  EXPECT_THAT(folder.List("tmp"), testing::IsEmpty());
}

// The kernel refuses an overlay to a process whose user has no name in its namespace.
TEST_F(Judges, WithoutOverlaysScorersTakeTurnsEvenAcrossProcesses) {
  ExpectOwnScoresAndPictures(folder.Shell("unshare -U true").exit == 0 ? "unshare -U" : "");
  EXPECT_TRUE(geteuid() != 0 || folder.Has("work/.shunt-scorer.lock"));
}

TEST_F(Judges, AScorerSeesWhatIsMountedBelowTheWorkingFolder) {
  folder.WriteScript("judge", "echo Score = $(cat disk/weight)");
  folder.WriteScript("mounted",
                     "mkdir disk; mount -t tmpfs x disk && echo 7 >disk/weight && \"$@\"");
  if (folder.Shell("unshare -m true").exit != 0) GTEST_SKIP() << "only root can mount a disk";
  EXPECT_EQ(LeaderOf("unshare -m ./mounted " + kScored)["mean_value"], 7);
}

TEST_F(Judges, NoFileOfTheWorkingFolderIsCopiedForAScorer) {
  // A copy would have the time at which it was made.
  ASSERT_EQ(folder.Shell("touch -d @77 data").exit, 0);
  folder.WriteScript("judge", "echo Score = $(stat -c %Y data)");
  EXPECT_EQ(LeaderOf(kScored)["mean_value"], 77);
}

TEST_F(Judges, AChangeIsFoundByScoringStoredAnswersAndSoIsAChangeBack) {
  Compare(1);
  EXPECT_EQ(Compare(20)["against_previous"], nullptr);
  EXPECT_EQ(folder.Shell("shunt report runs --format runs-csv | grep mine@1 | cut -d, -f3,4").out,
            "1,\n2,\n3,\n");
  folder.Write("factor", "1");
  EXPECT_THAT(Refusal(kScored + "--resume"), HasSubstr("cannot resume"));
  ASSERT_EQ(folder.Shell("echo '# A comment.' >>judge").exit, 0);
  EXPECT_EQ(Compare(1)["against_previous"]["label"], "mine@1");
  EXPECT_THAT(folder.Shell("shunt show runs 3").out, HasSubstr("value 3,"));
}

TEST_F(Judges, AChangeIsFoundEvenOnOtherCasesAndWhenTheBuildMakesTheScorer) {
  const std::string command =
      kSeedsOnly + "--scorer ./judge --strategy mine=exec:cat --build 'cp source factor' --cases ";
  folder.Write("old/1", "5");
  folder.Write("new/2", "6");
  folder.Write("source", "1");
  JsonOf(command + "old");
  folder.Write("source", "2");
  EXPECT_EQ(LeaderOf(command + "new")["against_previous"], nullptr);
}

TEST_F(Judges, ANoisyScorerIsKnownByItsFiles) {
  folder.WriteScript("judge", "echo Score = $$");
  Compare(1);
  EXPECT_EQ(Compare(1)["against_previous"]["label"], "mine@1");
}

TEST_F(Judges, ATableRefusesAScorerWhoseHiddenFileHasChanged) {
  Compare(1, "--best-known best.json");
  const std::string table = folder.Read("best.json");
  folder.Write("factor", "20");
  EXPECT_THAT(Refusal(kScored + "--best-known best.json"), HasSubstr("not scored in the same way"));
  EXPECT_EQ(folder.Read("best.json"), table);
}

TEST_F(Judges, TheLeastScoreIsPartOfTheJudge) {
  const std::string command =
      kSeedsOnly + "--seeds 1 --strategy 'exec:echo Score = 0' --best-known best.json ";
  EXPECT_EQ(LeaderOf(command)["failures"], 1);
  EXPECT_THAT(Refusal(command + "--least-score 0 --resume"), HasSubstr("cannot resume"));
  const Json lenient = LeaderOf(command + "--least-score 0");
  EXPECT_EQ(lenient["failures"], 0);
  EXPECT_EQ(lenient["against_previous"], nullptr);
  EXPECT_THAT(Refusal(command), HasSubstr("not scored in the same way"));
}

}  // namespace
}  // namespace shunt::cli
