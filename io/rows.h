// Rows of a board, as both games write them: a digit for each cell.

#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "io/text.h"

namespace shunt::io {

// The counts of separators that have no cell beside them. At a row's ends such separators may be a
// spreadsheet's margin.
struct Blanks {
  int before = 0;
  int between = 0;
  int after = 0;
};

Blanks BlanksIn(absl::string_view row);

// Returns the row's characters without their separators.
std::string CellsOf(absl::string_view content);

// Skips a title. A line that is as wide as the row below it and nearly all digits is no title but a
// mistyped row, and is kept so that it gets its own error.
std::span<const Line> FromFirstRow(const Text& text);

// Returns the commonest width among the first rows, so that one damaged row is blamed and not the
// rest.
size_t UsualWidth(std::span<const Line> rows);

// Reads the cells of `content`, which is all or part of the line. There must be `width` cells, all
// among `alphabet`.
absl::StatusOr<std::string> ReadRow(const Text& text, const Line& line, absl::string_view content,
                                    size_t width, absl::string_view alphabet);

}  // namespace shunt::io
