// The nouns of Straight Line. docs/straightline.md has the rules.

#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "engine/outcome.h"

namespace shunt::straightline {

inline constexpr int kMinSize = 4;
inline constexpr int kMaxSize = 32;
inline constexpr int kMaxColours = 10;
inline constexpr int kMaxSwapsInTurn = 4;

using Colour = uint8_t;

struct Square {
  int8_t x = 0;
  int8_t y = 0;

  static constexpr Square At(int x, int y) {
    return {static_cast<int8_t>(x), static_cast<int8_t>(y)};
  }
  friend bool operator==(Square, Square) = default;
};

struct Swap {
  Square a;
  Square b;

  [[nodiscard]] constexpr bool JoinsNeighbours() const {
    const int squared_distance = (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
    return squared_distance == 1 || squared_distance == 2;
  }

  friend bool operator==(Swap, Swap) = default;
};

// The kinds of neighbour that a swap may join.
enum class Step : uint8_t { kLateral, kDiagonal, kEither };

struct Roll {
  int8_t swaps = 1;
  Step step = Step::kLateral;

  friend bool operator==(Roll, Roll) = default;
};

struct Turn {
  Roll roll;
  absl::InlinedVector<Swap, kMaxSwapsInTurn> replies;  // The opponent's swaps.

  friend bool operator==(const Turn&, const Turn&) = default;
};

struct Board {
  int size = 0;
  std::vector<Colour> colours;  // Row by row.

  Colour& operator[](Square square) { return colours[square.y * size + square.x]; }
  Colour operator[](Square square) const { return colours[square.y * size + square.x]; }
  friend bool operator==(const Board&, const Board&) = default;
};

struct Puzzle {
  Board board;
  std::vector<Turn> turns;

  friend bool operator==(const Puzzle&, const Puzzle&) = default;
};

struct Line {
  enum class Kind : uint8_t { kRow, kColumn, kFalling, kRising };

  Kind kind = Kind::kRow;
  int8_t index = 0;  // The number of the row or column.

  // Lines are numbered rows first, then columns, then the two diagonals.
  static constexpr int CountOn(int size) { return 2 * size + 2; }
  static constexpr Line Numbered(int number, int size) {
    if (number < size) return {Kind::kRow, static_cast<int8_t>(number)};
    if (number < 2 * size) return {Kind::kColumn, static_cast<int8_t>(number - size)};
    return {number == 2 * size ? Kind::kFalling : Kind::kRising, 0};
  }

  [[nodiscard]] constexpr Square SquareAt(int place, int size) const {
    if (kind == Kind::kRow) return Square::At(place, index);
    if (kind == Kind::kColumn) return Square::At(index, place);
    return Square::At(kind == Kind::kFalling ? place : size - 1 - place, place);
  }

  friend bool operator==(Line, Line) = default;
};

// The player's swaps, from the first to the winning one.
using Plan = std::vector<Swap>;

using Outcome = shunt::Outcome<Swap>;

}  // namespace shunt::straightline
