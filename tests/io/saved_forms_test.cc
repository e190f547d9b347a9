// Every kind of file, saved in every way that we know of, must read as the clean file does.

#include <functional>
#include <map>
#include <regex>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/search/random.h"
#include "gmock/gmock.h"
#include "tests/support/puzzles.h"

namespace shunt::io {
namespace {

using test::ReadingError;
using testing::HasSubstr;
using testing::StartsWith;
using Change = std::function<std::string(const std::string&)>;

const std::string kInput = "0001\n1230\n2312\n3123\n1D 0313 1222 \n4DL 0313 \n";
const std::string kOutput =
    "I 0001\nI 1230\nI 2312\nI 3123\nI 1D 0313 1222 \n0213\nI 4DL 0313 \n3031\nWin! 4H in row 0\n2 "
    "Moves in 0.080 ms\n";
const std::string kBoard = test::kNearlyJoined;
const std::string kAnswer = "2\n0 0 NORTH\n0 0 EAST\n";

Change Replacing(const std::string& from, const std::string& to) {
  return [=](const std::string& text) { return absl::StrReplaceAll(text, {{from, to}}); };
}

Change Wrapping(const std::string& before, const std::string& after) {
  return [=](const std::string& text) { return before + text + after; };
}

Change Matching(const std::string& pattern, const std::string& replacement) {
  return [=](const std::string& text) {
    return std::regex_replace(text, std::regex(pattern), replacement);
  };
}

Change Utf16(const std::string& mark, bool big_endian) {
  return [=](const std::string& text) {
    std::string wide = mark;
    for (const char byte : Replacing("\n", "\r\n")(text))
      wide += big_endian ? std::string{0, byte} : std::string{byte, 0};
    return wide;
  };
}

std::string Utf32(const std::string& text) {
  std::string wide("\xff\xfe\0\0", 4);
  for (const char byte : text) wide += {byte, 0, 0, 0};
  return wide;
}

std::vector<std::pair<std::string, Change>> Forms() {
  return {
      {"CR LF", Replacing("\n", "\r\n")},
      {"CR", Replacing("\n", "\r")},
      {"CR CR LF", Replacing("\n", "\r\r\n")},
      {"no last line end", Matching("\n$", "")},
      {"BOM", Wrapping("\xef\xbb\xbf", "")},
      {"UTF-16 LE", Utf16("\xff\xfe", false)},
      {"UTF-16 BE", Utf16("\xfe\xff", true)},
      {"UTF-16 with no BOM", Utf16("", false)},
      {"UTF-16 BE with no BOM", Utf16("", true)},
      {"UTF-16 that a DOS tool ended",
       [](const std::string& text) { return Utf16("\xff\xfe", false)(text) + "\x1a"; }},
      {"UTF-32", Utf32},
      {"a single no-break space", Wrapping("\xc2\xa0", "")},
      {"Unicode's line separator", Replacing("\n", "\xe2\x80\xa8")},
      {"an accented title in Windows-1252", Wrapping("Gr\xf6\xdf"
                                                     "e \x96 caf\xe9\n",
                                                     "")},
      {"bullets in Windows-1252", Matching("(.+)", "\x95\xa0$1")},
      {"blank lines", Replacing("\n", "\n\n \n")},
      {"stray spaces", Replacing("\n", "  \n  ")},
      {"no-break spaces", Replacing(" ", "\xc2\xa0")},
      {"no-break spaces in Windows-1252", Replacing(" ", "\xa0")},
      {"tabs", Replacing(" ", "\t")},
      {"commas", Replacing(" ", ",")},
      {"semicolons", Replacing(" ", ";")},
      {"a spreadsheet's padding", Replacing("\n", ",,,\n")},
      {"Ctrl-Z", Wrapping("", "\x1a")},
      {"lower case", [](const std::string& text) { return absl::AsciiStrToLower(text); }},
      {"upper case", [](const std::string& text) { return absl::AsciiStrToUpper(text); }},
      {"4LD", Replacing("4DL", "4LD")},
      {"a title", Wrapping("Puzzle 34, from </script> \"the web\"\n=====\n", "")},
      {"a code fence", Wrapping("```text\n", "```\n")},
      {"dashes", Matching("(.+)", "- $1")},
      {"bullets", Matching("(.+)", "\xe2\x80\xa2 $1")},
      {"numbered items", Matching("(.+)", "1. $1")},
  };
}

TEST(SavedForms, OfAPuzzleGiveTheSamePuzzle) {
  for (const auto& [name, change] : Forms()) {
    SCOPED_TRACE(name);
    ASSERT_EQ(ReadingError(change(kInput)) + ReadingError(change(kBoard)), "");
    EXPECT_EQ(test::StraightLineOf(change(kInput)), test::StraightLineOf(kInput));
    EXPECT_EQ(test::PieceMoverOf(change(kBoard)), test::PieceMoverOf(kBoard));
    EXPECT_EQ(test::FaultOf(kInput, test::Solve(change(kInput), "auto").answer), "");
  }
}

TEST(SavedForms, OfAnAnswerGiveTheSameVerdict) {
  for (const auto& [name, change] : Forms()) {
    SCOPED_TRACE(name);
    EXPECT_EQ(test::FaultOf(kInput, change(kOutput)), "");
    EXPECT_EQ(test::FaultOf(kBoard, change(kAnswer)), "");
    EXPECT_NE(test::FaultOf(kInput, change(Replacing("3031", "2021")(kOutput))), "");
    EXPECT_NE(test::FaultOf(kBoard, change(Replacing("EAST", "WEST")(kAnswer))), "");
  }
}

// Each character takes `width` bytes. With one byte, that is Windows-1252.
std::string Encoded(const std::u32string& text, int width, bool big_endian) {
  const std::map<char32_t, char32_t> code_page = {
      {U'\u2022', 0x95}, {U'\u2013', 0x96}, {U'\u201c', 0x93}, {U'\u201d', 0x94}};
  std::string bytes;
  for (char32_t code : text) {
    if (width == 1 && code_page.contains(code)) code = code_page.at(code);
    for (int byte = 0; byte < width; ++byte)
      bytes += static_cast<char>(code >> 8 * (big_endian ? width - 1 - byte : byte));
  }
  return bytes;
}

TEST(SavedForms, TypographyIsReadInEveryEncoding) {
  for (const auto& [before, after] : {std::pair(U"", U""),
                                      {U"\u2022 ", U""},
                                      {U"\u2013 ", U""},
                                      {U"\u00a0", U"\u00a0"},
                                      {U"\u201c", U"\u201d"}}) {
    std::u32string text = U"Gr\u00f6\u00dfe \u2013 caf\u00e9\n";
    for (const absl::string_view line : absl::StrSplit(kInput, '\n', absl::SkipEmpty()))
      text += before + std::u32string(line.begin(), line.end()) + after + U"\n";
    for (const std::string& bytes :
         {Encoded(text, 1, false), Encoded(text, 2, true), Encoded(U"\ufeff" + text, 2, false),
          Encoded(U"\ufeff" + text, 4, false), Encoded(text, 4, true)}) {
      ASSERT_EQ(ReadingError(bytes), "");
      EXPECT_EQ(test::StraightLineOf(bytes), test::StraightLineOf(kInput));
    }
  }
}

TEST(SavedForms, TheAnswerRepeatsNeitherAByteOrderMarkNorPadding) {
  EXPECT_THAT(test::Solve(Utf16("\xff\xfe", false)(kInput), "auto").answer,
              StartsWith("I 0001\nI 1230\n"));
}

TEST(SavedForms, CellsAndMovesMayBeSeparated) {
  for (const std::string separator : {" ", ",", ";", "\t", ", ", "\",\""}) {
    const Change separate =
        Matching(R"((\d)(\d)(\d)(\d)\n)",
                 absl::StrCat("$1", separator, "$2", separator, "$3", separator, "$4\n"));
    EXPECT_EQ(test::StraightLineOf(separate(kInput)), test::StraightLineOf(kInput)) << separator;
    EXPECT_EQ(test::PieceMoverOf(separate(kBoard)), test::PieceMoverOf(kBoard)) << separator;
    EXPECT_EQ(test::FaultOf(kBoard, "0 0 NORTH" + separator + "0 0 EAST"), "") << separator;
  }
}

TEST(SavedForms, APieceMoverBoardMayHaveDotsOrBeAnArray) {
  for (const std::string board : {"12..\n.12.\n....\n....", R"({"1200", "0120", "0000", "0000"})",
                                  "['1200',\n '0120',\n '0000',\n '0000']",
                                  "board = {\"12..\",\n\".12.\",\"....\",\n\"....\"\n};",
                                  "4\n[\"1200\",\"0120\",\"0000\",\"0000\"]"}) {
    ASSERT_EQ(ReadingError(board), "") << board;
    EXPECT_EQ(test::PieceMoverOf(board), test::PieceMoverOf(kBoard)) << board;
  }
}

TEST(SavedForms, WhatASpreadsheetDamagedIsNamedAndNeverGuessed) {
  EXPECT_THAT(ReadingError(Replacing("4DL 0313", "4DL,313")(kInput)),
              testing::AllOf(StartsWith("in.txt:6:"), HasSubstr("leading zeros")));
  EXPECT_THAT(ReadingError(Replacing("0001", "1")(kInput)),
              testing::AllOf(StartsWith("in.txt:1:"), HasSubstr("leading zeros")));
  EXPECT_THAT(ReadingError(Replacing("0120", "120")(kBoard)), StartsWith("in.txt:3:"));
  EXPECT_THAT(ReadingError(Replacing("1230", "1.23E+3")(kInput)),
              HasSubstr("format the cells as text"));
  EXPECT_THAT(ReadingError(Replacing("0120", "0,,2,0")(kBoard)),
              HasSubstr("in.txt:3: the row has a blank cell"));
  EXPECT_THAT(test::FaultOf(kInput, Replacing("0213", "213")(kOutput)), HasSubstr("leading zeros"));
}

TEST(SavedForms, AnErrorAfterTheWinningTurnIsStillReported) {
  EXPECT_THAT(ReadingError(kInput + "1L 0313\n2X 0313\n"), StartsWith("in.txt:8: expected a roll"));
}

TEST(Limits, AreRefusedJustPastThemAndNotBefore) {
  std::string turns = "0001\n1230\n2312\n3123\n";
  for (int turn = 0; turn < 100'000; ++turn) turns += "1L 0313\n";
  EXPECT_EQ(ReadingError(turns), "");
  EXPECT_THAT(ReadingError(turns + "1L 0313"),
              HasSubstr("in.txt:100005: there are over 100000 turns"));
  EXPECT_EQ(ReadingError(std::string(Capacity().line_bytes, 'x') + "\n" + kInput), "");
  EXPECT_THAT(ReadingError(std::string(Capacity().line_bytes + 1, 'x')),
              HasSubstr("longer than 2 MB"));
  std::string noise;
  for (search::Random random(1); noise.size() < 999;) noise += static_cast<char>(random.Bits());
  EXPECT_THAT(ReadingError(noise), HasSubstr("this is binary"));
  EXPECT_THAT(ReadingError(kInput + std::string(512, '\0')), HasSubstr("in.txt:7: this is binary"));
  std::string moves;
  for (int move = 0; move < 1'000'000; ++move) moves += "0 0 WEST\n";
  EXPECT_THAT(test::FaultOf(kBoard, moves + "0 0 EAST"), HasSubstr("over 1000000 moves"));
}

}  // namespace
}  // namespace shunt::io
