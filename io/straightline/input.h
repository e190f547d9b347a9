// Straight Line's input.txt: the rows, then the turns.

#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "absl/status/statusor.h"
#include "engine/straightline/puzzle.h"
#include "io/text.h"

namespace shunt::straightline {

inline constexpr size_t kMaxTurns = 100'000;

struct Input {
  Puzzle puzzle;
  std::string lines;    // The rows and then the turns, as they stand in the file.
  std::string warning;  // The first way in which the file strays from the challenge, if any.
};

// Whether the colours on the board have equal numbers of pieces, to within one.
inline bool HasEqualCounts(const Board& board) {
  std::array<int, kMaxColours> counts{};
  for (const Colour colour : board.colours) ++counts[colour];
  const int most = std::ranges::max(counts);
  return std::ranges::none_of(counts, [most](int count) { return count > 0 && count < most - 1; });
}

// Whether the text has a turn, or is a board too full to be PieceMover's.
bool LooksLikeInput(const io::Text& text);

absl::StatusOr<Input> ReadInput(const io::Text& text);

std::string FormatInput(const Puzzle& puzzle);

}  // namespace shunt::straightline
