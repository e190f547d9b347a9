#include "tools/lab/problems/score_lines.h"

#include <cmath>

#include "gtest/gtest.h"

namespace shunt::lab {
namespace {

ScoreLines Of(const std::string& text) {
  ScoreLines lines;
  lines.Read(text);
  return lines;
}

TEST(ScoreLines, TakeTheLastScoreAsTestersPrintIt) {
  EXPECT_EQ(Of("Score = 1\r\nScore = 123\r\n").score(), 123);
  EXPECT_EQ(Of("Seed = 1, Score = 74.0, RunTime = 235 ms").score(), 74);
  EXPECT_EQ(Of("Score=9007199254740992").score(), 0x1p53);
  EXPECT_EQ(Of("Score = 1.25E7").score(), 1.25e7);
  EXPECT_EQ(Of("\x1b[32mScore = 5\x1b[0m").score(), 5);
  EXPECT_EQ(Of("Score = 5\nBestScore = 9\nScore is high").score(), 5);
  EXPECT_EQ(Of("no score").score(), std::nullopt);
}

TEST(ScoreLines, NeverGuessAtWhatIsNotAPlainNumber) {
  for (const std::string text : {"1,234,567", "nan", "inf", "", "high"}) {
    EXPECT_TRUE(std::isnan(Of("Score = 4\nScore = " + text).score().value())) << text;
  }
}

TEST(ScoreLines, KeepTheReasonAndTheData) {
  const ScoreLines lines =
      Of("[DATA] N = 5\nToo many moves\n[DATA] p=0.5\n[DATA] s = abc\nScore = -1.0\nbye");
  EXPECT_EQ(lines.reason(), "Too many moves");
  EXPECT_EQ(lines.features(), (io::Features{{"N", 5}, {"p", 0.5}}));
}

}  // namespace
}  // namespace shunt::lab
