// Straight Line's input.txt: the rows, then the turns.

#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "engine/straightline/puzzle.h"
#include "io/text.h"

namespace shunt::straightline {

inline constexpr size_t kMaxTurns = 100'000;

struct Input {
  Puzzle puzzle;
  io::Text text;
  size_t title_lines = 0;
  std::string warning;  // The first way in which it strays from the challenge, if there is one.

  // The rows, then the turns.
  [[nodiscard]] std::span<const io::Line> lines() const {
    return text.lines().subspan(title_lines);
  }
};

// Whether it has a turn, or is a board too full to be PieceMover's.
bool LooksLikeInput(const io::Text& text);

absl::StatusOr<Input> ReadInput(io::Text text);

std::string FormatInput(const Puzzle& puzzle);

}  // namespace shunt::straightline
