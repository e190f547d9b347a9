#include "io/rows.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "io/encoding.h"

namespace shunt::io {
namespace {

size_t CountOddities(absl::string_view cells) {
  return std::ranges::count_if(cells,
                               [](char cell) { return !absl::ascii_isdigit(cell) && cell != '.'; });
}

constexpr absl::string_view kCells = "0123456789.";

// What stands between a row's cells, unless that is only spaces. Tabs may just align the others.
absl::string_view SeparatorsOf(absl::string_view between) {
  for (const absl::string_view separators : {",;", "|", "\t"}) {
    if (between.find_first_of(separators) != absl::string_view::npos) return separators;
  }
  return "";
}

}  // namespace

Blanks BlanksIn(absl::string_view row) {
  const size_t first = row.find_first_of(kCells);
  if (first == absl::string_view::npos) return {};
  const absl::string_view separators =
      SeparatorsOf(row.substr(first, row.find_last_of(kCells) - first));
  Blanks blanks;
  for (size_t index = 0; index < row.size(); ++index) {
    if (absl::StrContains(separators, row[index])) {
      ++(index < first ? blanks.before : blanks.after);
    } else if (absl::StrContains(kCells, row[index])) {
      blanks.between += std::max(std::exchange(blanks.after, 0) - 1, 0);
    }
  }
  return blanks;
}

std::string CellsOf(absl::string_view content) {
  std::string cells;
  for (absl::string_view field; !(field = TakeField(content)).empty();)
    absl::StrAppend(&cells, field);
  return cells;
}

std::span<const Line> FromFirstRow(const Text& text) {
  return text.Body([&text](const Line& line) {
    const std::string cells = CellsOf(line.content());
    const size_t oddities = CountOddities(cells);
    if (oddities == 0 || absl::StrContains(cells, "E+")) return true;
    return &line != &text.lines().back() && 4 * oddities <= cells.size() &&
           CellsOf((&line + 1)->content()).size() == cells.size() && !absl::StrContains(cells, '-');
  });
}

absl::StatusOr<std::string> ReadRow(const Text& text, const Line& line, absl::string_view content,
                                    size_t width, absl::string_view alphabet) {
  std::string cells = CellsOf(content);
  if (absl::StrContains(cells, "E+")) {
    return text.ErrorAt(line, absl::StrCat("a spreadsheet has turned the row into the number ",
                                           Excerpt(cells), "; format the cells as text"));
  }
  if (const size_t odd = cells.find_first_not_of(std::string(alphabet)); odd != std::string::npos) {
    return text.ErrorAt(line, absl::StrCat("expected a row of digits, but cell ", odd + 1, " of ",
                                           Excerpt(cells), " is not one"));
  }
  if (cells.size() < content.size() && BlanksIn(content).between > 0) {
    return text.ErrorAt(line, "the row has a blank cell; write a digit in each");
  }
  if (cells.size() != width) {
    const bool maybe_number = cells.size() < width && !absl::StartsWith(cells, "0");
    return text.ErrorAt(
        line,
        absl::StrCat("the row has ", cells.size(), " cells, but the board is ", width, " wide",
                     maybe_number ? " (did a spreadsheet drop leading zeros?)" : ""));
  }
  return cells;
}

size_t UsualWidth(std::span<const Line> rows) {
  constexpr size_t kRowsSampled = 5;
  absl::InlinedVector<size_t, kRowsSampled> widths;
  for (const Line& row : rows.first(std::min(rows.size(), kRowsSampled))) {
    widths.push_back(CellsOf(row.content()).size());
  }
  if (widths.empty()) return 0;
  return std::ranges::max(widths, {},
                          [&](size_t width) { return std::ranges::count(widths, width); });
}

}  // namespace shunt::io
