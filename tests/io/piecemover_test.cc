#include "engine/piecemover/generator.h"
#include "gmock/gmock.h"
#include "io/piecemover/board_file.h"
#include "tests/support/puzzles.h"

namespace shunt::piecemover {
namespace {

using test::kNearlyJoined;
using test::ReadingError;
using testing::HasSubstr;
using testing::StartsWith;

std::string FaultOf(const std::string& answer) { return test::FaultOf(kNearlyJoined, answer); }

TEST(PieceMoverBoard, ReadsBackWhatIsWrittenWithOrWithoutItsSize) {
  for (const int size : {2, 3, 4, 10, 11, 100, 128}) {
    const Board board = Generate({size, 0.5, 9}, size).board;
    const std::string text = FormatBoard(board);
    EXPECT_EQ(test::PieceMoverOf(text), board) << size;
    EXPECT_EQ(test::PieceMoverOf(text.substr(text.find('\n'))), board) << size;
  }
}

TEST(PieceMoverBoard, NamesTheLineAndTheCause) {
  EXPECT_EQ(ReadingError("5\n1000\n0000\n0000\n0001\n"),
            "in.txt:1: the size is given as 5, but the board is 4 x 4");
  EXPECT_THAT(ReadingError("4\n1000\n000\n0000\n0001\n"),
              StartsWith("in.txt:3: the row has 3 cells"));
  EXPECT_THAT(ReadingError("4\n1000\n0000\n00x0\n0001\n"), StartsWith("in.txt:4: expected a row"));
  EXPECT_THAT(ReadingError("4\n1000\n0000\n"), HasSubstr("ends after 2 of its 4 rows"));
  EXPECT_THAT(ReadingError(std::string(kNearlyJoined) + "0000\n"),
              StartsWith("in.txt:6: there is more"));
  EXPECT_THAT(ReadingError("129\n"), HasSubstr("must be from 2 to 128"));
}

TEST(PieceMoverBoard, ABlankCellIsRefusedWhateverTheSeparator) {
  for (const char* rows :
       {"1,,2\n,1,2\n", "1;;2\n;1;2\n", "1\t\t2\n\t1\t2\n", "|1| |2|\n| |1|2|\n", "1 2\n 12\n"}) {
    EXPECT_THAT(ReadingError(rows), HasSubstr("blank")) << rows;
  }
  EXPECT_EQ(test::PieceMoverOf("  1 0 2\n  0 1 2\n  0 0 0\n"),
            test::PieceMoverOf("102\n012\n000\n"));
}

TEST(PieceMoverBoard, IsWholeOnlyWithItsSizeAndEveryRow) {
  const std::string whole = kNearlyJoined;
  for (size_t length = 0; length <= whole.size(); ++length) {
    EXPECT_EQ(IsWholeBoard(test::TextOf(whole.substr(0, length))), length + 1 >= whole.size())
        << length;
  }
  EXPECT_FALSE(IsWholeBoard(test::TextOf(whole.substr(2))));
}

TEST(PieceMoverAnswer, TheCountIsOptionalAndAMoveOffTheBoardIsLegal) {
  EXPECT_EQ(FaultOf("1\n0 0 EAST\n"), "");
  EXPECT_EQ(FaultOf("0 0 EAST"), "");
  EXPECT_EQ(FaultOf("2\n0 0 NORTH\n0 0 EAST\n"), "");
}

TEST(PieceMoverAnswer, TheJudgeNamesTheFirstWrongLine) {
  EXPECT_EQ(FaultOf("2\n0 0 EAST\n"), "out.txt:1: the count is 2, but 1 moves follow");
  EXPECT_EQ(FaultOf("2\n0 0 EAST\n0 0 EAST"), "out.txt:3: move 2, '0 0 EAST': the cell is empty");
  EXPECT_THAT(FaultOf("65536 0 EAST"), HasSubstr("off the board"));
  EXPECT_THAT(FaultOf("0 0 UP\n0 0 EAST"),
              StartsWith("out.txt:1: move 1, '0 0 UP': expected a row"));
  EXPECT_THAT(FaultOf("O 0 EAST\n0 0 EAST"), StartsWith("out.txt:1: move 1"));
  EXPECT_THAT(test::FaultOf("4\n1100\n0000\n0001\n0000\n", "0\n"),
              HasSubstr("colour 1 ends in 2 groups, not one; the smallest is at row 2, column 3"));
}

}  // namespace
}  // namespace shunt::piecemover
