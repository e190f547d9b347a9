#include "io/piecemover/board_file.h"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/rows.h"

namespace shunt::piecemover {
namespace {

constexpr absl::string_view kAlphabet = ".0123456789";

bool IsCells(absl::string_view field) {
  return field.find_first_not_of(kAlphabet) == absl::string_view::npos;
}

// Whether the line holds rows of an array, such as {"010", "200"}, rather than one row's cells.
bool IsQuotedArray(absl::string_view content) {
  const size_t quote = content.find_first_of("\"'");
  if (quote == absl::string_view::npos) return false;
  content.remove_prefix(quote);
  const absl::string_view first = io::TakeField(content);
  return first.size() > 1 && IsCells(first);
}

// The board's lines, with an array's rows split into a line each. There are never many more than a
// board can have.
std::vector<io::Line> RowsOf(const io::Text& text) {
  constexpr size_t kEnough = kMaxSize + 2;
  const std::span<const io::Line> plain = io::FromFirstRow(text);
  const std::span<const io::Line> array =
      text.Body([](const io::Line& line) { return IsQuotedArray(line.content()); });
  std::vector<io::Line> rows;
  for (const io::Line& line : array.size() > plain.size() ? array : plain) {
    absl::string_view rest = line.content();
    if (IsQuotedArray(rest)) {
      rest.remove_prefix(rest.find_first_of("\"'"));
      for (absl::string_view row; rows.size() < kEnough && !(row = io::TakeField(rest)).empty();) {
        rows.emplace_back(line.number(), row, row);
      }
    } else if (rows.size() < kEnough) {
      rows.push_back(line);
    }
  }
  return rows;
}

// A first line of two or three digits could also be a row. It is a size if the rows below are not
// as wide as it is.
std::optional<int> StatedSize(std::span<const io::Line> lines) {
  if (lines.empty()) return std::nullopt;
  const std::string first = io::CellsOf(lines.front().content());
  int size = 0;
  if (first.size() > 3 || first.starts_with('0') || !absl::SimpleAtoi(first, &size) ||
      first.size() == io::UsualWidth(lines.subspan(1))) {
    return std::nullopt;
  }
  return size;
}

// Dropping blanks may leave a smaller square, which only a stated size would give away. They show
// as a margin that shifts from row to row, or as a board with gaps in its text but no empty cell.
const io::Line* FindBlankCell(std::span<const io::Line> rows, const Board& board) {
  const bool is_full = board.Counts()[kEmpty] == 0;
  const io::Blanks first = io::BlanksIn(rows.front().verbatim());
  for (const io::Line& row : rows) {
    const io::Blanks blanks = io::BlanksIn(row.verbatim());
    if ((is_full && row.verbatim().size() > rows.size()) ||
        (blanks.before != first.before &&
         blanks.before + blanks.after == first.before + first.after))
      return &row;
  }
  return nullptr;
}

}  // namespace

bool LooksLikeBoard(const io::Text& text) { return !RowsOf(text).empty(); }

bool IsWholeBoard(const io::Text& text) {
  const std::vector<io::Line> lines = RowsOf(text);
  const std::optional<int> size = StatedSize(lines);
  return size && *size > 0 && std::ssize(lines) > *size &&
         std::ssize(io::CellsOf(lines[*size].content())) >= *size;
}

absl::StatusOr<Board> ReadBoard(const io::Text& text) {
  const std::vector<io::Line> lines = RowsOf(text);
  if (lines.empty()) return text.ErrorAtEnd("there is no board");
  const std::optional<int> stated = StatedSize(lines);
  const std::span<const io::Line> rows = std::span(lines).subspan(stated ? 1 : 0);
  const int size = stated.value_or(io::UsualWidth(rows));
  if (size < kMinSize || size > kMaxSize) {
    return text.ErrorAt(lines.front(),
                        absl::StrCat("the board's size is ", size, ", but must be from ", kMinSize,
                                     " to ", kMaxSize));
  }
  if (rows.size() == io::UsualWidth(rows) && std::ssize(rows) != size && !rows.empty()) {
    return text.ErrorAt(lines.front(),
                        absl::StrCat("the size is given as ", size, ", but the board is ",
                                     rows.size(), " x ", rows.size()));
  }
  Board board{size, {}};
  for (const io::Line& row : rows.first(std::min<size_t>(size, rows.size()))) {
    SHUNT_ASSIGN_OR_RETURN(const std::string cells,
                           io::ReadRow(text, row, row.content(), size, kAlphabet));
    for (const char cell : cells) board.colours.push_back(cell == '.' ? kEmpty : cell - '0');
  }
  if (std::ssize(rows) < size) {
    return text.ErrorAtEnd(
        absl::StrCat("the board ends after ", rows.size(), " of its ", size, " rows"));
  }
  if (std::ssize(rows) > size) {
    return text.ErrorAt(rows[size],
                        absl::StrCat("there is more after the board's ", size, " rows"));
  }
  if (const io::Line* row = stated ? nullptr : FindBlankCell(rows, board)) {
    return text.ErrorAt(*row,
                        "the row may have a blank cell; write 0 or . in each empty one, or put the "
                        "size on the first line");
  }
  return board;
}

std::string FormatBoard(const Board& board) {
  std::string text = absl::StrCat(board.size, "\n");
  for (size_t cell = 0; cell < board.colours.size(); ++cell) {
    text += static_cast<char>('0' + board.colours[cell]);
    if ((cell + 1) % board.size == 0) text += '\n';
  }
  return text;
}

}  // namespace shunt::piecemover
