#include "io/score_lines.h"

#include "gmock/gmock.h"
#include "io/crash_message.h"

namespace shunt::io {
namespace {

ScoreLines LinesOf(const std::string& text, const std::string& pattern = "") {
  ScoreLines lines = ScoreLines::For(pattern).value();
  lines.Read(text);
  return lines;
}

std::optional<double> ScoreIn(const std::string& text, const std::string& pattern = "") {
  return LinesOf(text, pattern).score().value_or(ScoreLines::Score()).value;
}

TEST(ScoreLines, TakeTheLastScoreAsTestersPrintIt) {
  EXPECT_EQ(ScoreIn("Score = 1\r\nScore = 123\r\n"), 123);
  EXPECT_EQ(ScoreIn("Seed = 1, Score = 74.0, RunTime = 235 ms"), 74);
  EXPECT_EQ(ScoreIn("Score=9007199254740992"), 0x1p53);
  EXPECT_EQ(ScoreIn("Score = 1.25E7"), 1.25e7);
  EXPECT_EQ(ScoreIn("Score = -.5."), -0.5);
  EXPECT_EQ(ScoreIn("\x1b[32mScore\x1b[0m = \x1b[1m5\x1b[0m"), 5);
  EXPECT_EQ(ScoreIn("Score = 5\n\x1b[32mINFO\x1b[0m BestScore = 9\nScore is high"), 5);
  EXPECT_FALSE(LinesOf("no score").score());
}

TEST(ScoreLines, FindATestersScoreAfterAnUnfinishedLine) {
  for (const std::string remark :
       {"steps=1200", "Score = 9000\nsteps=1", "my Score = 9000 ", "[DATA] n = 5", "caf\xe9"})
    EXPECT_EQ(ScoreIn(remark + "Score = 74.0"), 74) << remark;
}

TEST(ScoreLines, NeverReadANumberInPart) {
  for (const std::string text :
       {"1,234,567", "1 234 567", "1\u202f234", "1\u00a0234", "1.234.567", "1'234", "1_000", "12,5",
        "0x1F", "12k", "3/4", "1e999", "9007199254740993", "\u22125", "nan", "inf", "", "high",
        "4\ndoneScore = -1"}) {
    const ScoreLines::Score score = LinesOf("Score = 4\nScore = " + text).score().value();
    EXPECT_EQ(score.value, std::nullopt) << text;
    EXPECT_NE(score.doubt, "") << text;
  }
}

TEST(ScoreLines, FollowAPattern) {
  EXPECT_EQ(ScoreIn("Score = 1\n987654321\n", R"(^(\d+)$)"), 987654321);
  EXPECT_EQ(ScoreIn("cost 7 cost 8\n", R"((?m)cost (?P<score>\d+))"), 8);
  EXPECT_EQ(ScoreIn(std::string(1 << 20, 'x') + "=3", R"(.*=(\d))"), 3);
  EXPECT_EQ(ScoreIn("cost 1,000", R"(cost (\S+))"), std::nullopt);
  EXPECT_EQ(ScoreIn("abc", R"((\d*))"), std::nullopt);
  EXPECT_THAT(ScoreLines::For("Score").status().ToString(), testing::HasSubstr("needs a group"));
  EXPECT_THAT(ScoreLines::For("(").status().ToString(), testing::HasSubstr("missing )"));
}

TEST(ScoreLines, KeepTheReasonFromEitherSideAndTheData) {
  const ScoreLines lines = LinesOf(
      "[DATA] N = 5\nhello\nToo many moves\n[DATA] p=0.5\n[DATA] s = abc\nScore = -1.0\nat move 7");
  EXPECT_EQ(lines.reason(), "Too many moves; at move 7");
  EXPECT_EQ(lines.features(), (Features{{"N", 5}, {"p", 0.5}}));
}

TEST(RuntimeErrorIn, FindsTheMessageAndNotTheRuntimesLastLine) {
  for (const auto& [errors, message] : std::vector<std::pair<std::string, std::string>>{
           {"terminate called after throwing an instance of 'std::runtime_error'\n  what():  no "
            "route\n",
            "what():  no route"},
           {"a.out: a.cc:5: int main(): Assertion `n > 0' failed.\n",
            "a.out: a.cc:5: int main(): Assertion `n > 0' failed."},
           {"thread 'main' panicked at src/main.rs:2:5:\nno route\nnote: run with "
            "`RUST_BACKTRACE=1`\n",
            "thread 'main' panicked at src/main.rs:2:5: no route"},
           {"/a.js:1\nthrow new Error(x);\n^\n\nTypeError: no route\n    at "
            "Object.<anonymous>\n\nNode.js v18.19.0\n",
            "TypeError: no route"},
           {"Exception in thread \"main\" java.lang.IllegalStateException: no route\n\tat "
            "Main.main(Main.java:3)\n",
            "Exception in thread \"main\" java.lang.IllegalStateException: no route"},
           {"panic: no route\n\ngoroutine 1 [running]:\nmain.main()\n\t/a.go:4 +0x25\nexit status "
            "2\n",
            "panic: no route"},
           {"Traceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 7\n",
            "KeyError: 7"},
           {"step 1: Error is 0.5\n", ""}}) {
    EXPECT_EQ(RuntimeErrorIn(errors), message);
  }
}

TEST(PlaceOfCrashIn, FindsTheInnermostFrameOfTheUsersOwn) {
  for (const auto& [errors, place] : std::vector<std::pair<std::string, std::string>>{
           {"Traceback (most recent call last):\n  File \"a.py\", line 9, in <module>\n  File "
            "\"a.py\", line 4, in f\n"
            "  File \"/usr/lib/python3.11/random.py\", line 373, in choice\nIndexError: b.txt:7\n",
            "\"a.py\", line 4"},
           {"Exception in thread \"main\" java.lang.NumberFormatException: x\n\tat "
            "java.base/java.lang.Integer.parseInt(Integer.java:652)\n"
            "\tat Main.read(Main.java:8)\n\tat Main.main(Main.java:3)\n",
            "Main.java:8"},
           {"TypeError: no route\n    at f (/a.js:2:7)\n    at node:internal/main/run.js:23:47\n",
            "/a.js:2"},
           {"thread 'main' panicked at src/main.rs:2:5:\nno route\n", "src/main.rs:2"},
           {"panic: no route\n\ngoroutine 1 [running]:\nmain.main()\n\t/a.go:4 +0x25\n", "/a.go:4"},
           {"a.out: a.cc:5: int main(): Assertion `n > 0' failed.\n", "a.cc:5"},
           {"  what():  cannot read b.txt:7\n", ""},
           {"step 1\n\tat b.txt:7\n", ""}}) {
    EXPECT_EQ(PlaceOfCrashIn(errors), place) << errors;
  }
}

}  // namespace
}  // namespace shunt::io
