#include <random>

#include "absl/strings/str_replace.h"
#include "engine/straightline/generator.h"
#include "gmock/gmock.h"
#include "io/straightline/input.h"
#include "io/straightline/output.h"
#include "io/straightline/plain_input.h"
#include "tests/support/puzzles.h"

namespace shunt::straightline {
namespace {

using test::kNearWin;
using testing::HasSubstr;
using testing::StartsWith;

const std::string kRows = "I 0001\nI 1230\nI 2312\nI 3123\n";
const std::string kPlay = "I 1L 0313 \n3031\nWin! 4H in row 0\n";
const std::string kAnswer = kRows + kPlay + "1 Moves in 0.080 ms\n";

std::string InputErrorWith(const std::string& from, const std::string& to) {
  return test::ReadingError(absl::StrReplaceAll(kNearWin, {{from, to}}));
}

std::string FaultWith(const std::string& from, const std::string& to) {
  return test::FaultOf(kNearWin, absl::StrReplaceAll(kAnswer, {{from, to}}));
}

TEST(StraightLineInput, ReadsBackWhatIsWrittenAtEverySize) {
  for (int size = kMinSize; size <= kMaxSize; ++size) {
    const Puzzle puzzle = Generate({.size = size, .colours = 2 + size % 9, .turns = 30}, size);
    EXPECT_EQ(test::StraightLineOf(FormatInput(puzzle)), puzzle) << size;
  }
}

TEST(StraightLineInput, NamesTheLineAndTheCause) {
  EXPECT_THAT(InputErrorWith("2312", "23x2"), StartsWith("in.txt:3: expected a row of digits"));
  EXPECT_THAT(InputErrorWith("2312", "231"), StartsWith("in.txt:3: the row has 3 cells"));
  EXPECT_THAT(InputErrorWith("3123\n", ""), HasSubstr("ends after 3 of its 4 rows"));
  EXPECT_THAT(InputErrorWith("1L", "5L"), StartsWith("in.txt:5: expected a roll"));
  EXPECT_THAT(InputErrorWith("0313", "0314"), HasSubstr("leaves the 4 x 4 board"));
  EXPECT_THAT(InputErrorWith("1L 0313 \n", ""), HasSubstr("cut off"));
  EXPECT_EQ(test::ReadingError(""), "in.txt:1: the file is empty");
}

TEST(StraightLineInput, PlaysOdditiesAsWrittenWithOneWarning) {
  const auto warning = [](const std::string& from, const std::string& to) {
    return ReadInput(test::TextOf(absl::StrReplaceAll(kNearWin, {{from, to}}))).value().warning;
  };
  EXPECT_EQ(warning("", ""), "");
  EXPECT_THAT(warning("0313", "0033"), HasSubstr("in.txt:5: the cells of 0033 are not neighbours"));
  EXPECT_THAT(warning("0313", ""), HasSubstr("makes 0 swaps"));
  EXPECT_THAT(warning("0313", "0313 0313 0313 0313 0313"), HasSubstr("makes 5 swaps"));
  EXPECT_THAT(warning("3123", "1111"), HasSubstr("counts are not equal"));
}

// Whether the short cut takes the file. If so, it must agree with the general reader.
bool IsReadPlainly(const std::string& file) {
  std::string bytes = file;
  const std::optional<Input> plain = ReadPlainInput(bytes);
  if (!plain) {
    EXPECT_EQ(bytes, file);
    return false;
  }
  const Input general = ReadInput(test::TextOf(file)).value();
  EXPECT_EQ(plain->puzzle, general.puzzle) << file;
  EXPECT_EQ(general.warning, "") << file;
  size_t slots = 0;
  for (const Turn& turn : general.puzzle.turns) slots += turn.roll.swaps;
  const Plan every_turn(slots);
  EXPECT_EQ(FormatOutput(*plain, every_turn, {}, 1), FormatOutput(general, every_turn, {}, 1));
  return true;
}

TEST(PlainInput, TakesTheChallengesFilesWithEitherLineEnd) {
  for (int size = kMinSize; size <= kMaxSize; ++size) {
    const std::string file = FormatInput(Generate({.size = size, .turns = 30}, size));
    EXPECT_TRUE(IsReadPlainly(file)) << size;
    EXPECT_TRUE(IsReadPlainly(file.substr(0, file.size() - 1))) << size;
    EXPECT_TRUE(IsReadPlainly(absl::StrReplaceAll(file, {{"\n", "\r\n"}}))) << size;
  }
}

TEST(PlainInput, AgreesWithTheGeneralReaderOnDamagedFiles) {
  const std::string alphabet("012349ADLadl \t\r\n\0,\xff", 19);
  std::mt19937 random(1);
  int taken = 0;
  for (int trial = 0; trial < 20'000; ++trial) {
    std::string file = FormatInput(Generate({.size = 4 + trial % 9, .turns = 4}, trial));
    for (int edits = 1 + trial % 2; edits > 0; --edits) {
      const size_t at = file.size() - 1 - random() % std::min<size_t>(file.size(), 80);
      const size_t removed = random() % 2;
      const size_t added = random() % 2;
      file.replace(at, removed, added, alphabet[random() % alphabet.size()]);
    }
    if (trial % 7 == 0) file.resize(random() % file.size());
    taken += IsReadPlainly(file) ? 1 : 0;
  }
  EXPECT_THAT(taken, testing::AllOf(testing::Gt(1'000), testing::Lt(10'000)));
}

TEST(StraightLineOutput, HasTheChallengesFormat) {
  const Input input = ReadInput(test::TextOf(kNearWin)).value();
  const Plan plan = {{{3, 0}, {3, 1}}};
  EXPECT_EQ(FormatOutput(input, plan, {}, 80e-6), kAnswer);
  EXPECT_EQ(FormatOutput(input, plan, {}, 4.5), kRows + kPlay + "1 moves in 4.5 seconds\n");
}

TEST(StraightLineOutput, TheJudgeAllowsWhatTheChallengeLeavesOpen) {
  EXPECT_EQ(FaultWith("", ""), "");
  EXPECT_EQ(FaultWith(kRows, ""), "");
  EXPECT_EQ(FaultWith("Moves", "moves"), "");
  EXPECT_EQ(FaultWith("3031", "3130"), "");
}

TEST(StraightLineOutput, TheJudgeNamesTheFirstWrongLine) {
  EXPECT_THAT(FaultWith("I 1230", "I 1231"), StartsWith("out.txt:2: expected 'I 1230'"));
  EXPECT_THAT(FaultWith("I 1L", "I 2L"), StartsWith("out.txt:5: expected 'I 1L 0313'"));
  EXPECT_THAT(FaultWith("3031", "2031"),
              StartsWith("out.txt:6: move 1, 2031: the swap is diagonal"));
  EXPECT_THAT(FaultWith("3031", "0212"), StartsWith("out.txt:7: "));
  EXPECT_THAT(FaultWith("row 0", "row 1"), StartsWith("out.txt:7: expected 'Win! 4H in row 0'"));
  EXPECT_THAT(FaultWith("1 Moves", "2 Moves"), StartsWith("out.txt:8: expected '1 Moves"));
  EXPECT_THAT(FaultWith("ms\n", "ms\n0212\n"), StartsWith("out.txt:9: expected nothing"));
}

TEST(StraightLineOutput, TheJudgeBlamesASwapTooMany) {
  const auto fault = [](const std::string& answer) {
    return test::FaultOf("0120\n1231\n2302\n3013\n1L 0001\n2L 2223\n", answer);
  };
  const std::string rule = "move 2, 2021: there are more swaps than the roll allows (1L)";
  EXPECT_EQ(fault("I 1L 0001\n1011\n2021\nI 2L 2223\n"), "out.txt:3: " + rule);
  EXPECT_EQ(fault("I 1L 0001\n1011 2021\nI 2L 2223\n"), "out.txt:2: " + rule);
  EXPECT_EQ(fault("I 1L 0001\n1011\n2021\n"),
            "out.txt:3: " + rule + ", or 'I 2L 2223' is missing before it");
  EXPECT_THAT(
      fault("I 1L 0001\n1011\nI 2L 2223\n1011\n1011\n2021\n"),
      testing::EndsWith(":6: move 4, 2021: there are more swaps than the roll allows (2L)"));
  EXPECT_THAT(fault("I 1L 0001\n1011\n2L 2223\n"), StartsWith("out.txt:3: expected 'I 2L 2223'"));
}

TEST(StraightLineOutput, TheJudgeBlamesASwapAfterTheWin) {
  EXPECT_EQ(FaultWith("3031", "3031\n0212"),
            "out.txt:7: move 2, 0212: there are more swaps than the roll allows (1L)");
  EXPECT_EQ(test::FaultOf(absl::StrReplaceAll(kNearWin, {{"1L", "2L"}}), "I 2L 0313\n3031\n0212\n"),
            "out.txt:3: move 2, 0212: the game is already won");
}

}  // namespace
}  // namespace shunt::straightline
