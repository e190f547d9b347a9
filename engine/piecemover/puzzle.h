// The nouns of PieceMover. docs/piecemover.md has the rules.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "engine/outcome.h"

namespace shunt::piecemover {

inline constexpr int kMinSize = 2;
inline constexpr int kMaxSize = 128;
inline constexpr int kMaxColours = 9;

using Colour = uint8_t;  // From 1.
inline constexpr Colour kEmpty = 0;

enum class Direction : uint8_t { kNorth, kSouth, kWest, kEast };

inline constexpr std::array kDirections = {Direction::kNorth, Direction::kSouth, Direction::kWest,
                                           Direction::kEast};

absl::string_view NameOf(Direction direction);

constexpr Direction Opposite(Direction direction) {
  return static_cast<Direction>(static_cast<int>(direction) ^ 1);
}

struct Square {
  int16_t row = 0;
  int16_t column = 0;

  static constexpr Square At(int row, int column) {
    return {static_cast<int16_t>(row), static_cast<int16_t>(column)};
  }

  [[nodiscard]] constexpr Square Towards(Direction direction, int steps = 1) const {
    const int signed_steps = (static_cast<int>(direction) & 1) != 0 ? steps : -steps;
    return direction < Direction::kWest ? At(row + signed_steps, column)
                                        : At(row, column + signed_steps);
  }

  friend bool operator==(Square, Square) = default;
};

inline int Distance(Square a, Square b) {
  return std::abs(a.row - b.row) + std::abs(a.column - b.column);
}

// Moves a piece one cell, and with it the unbroken run of pieces in front of it.
struct Push {
  Square from;
  Direction direction = Direction::kNorth;

  friend bool operator==(Push, Push) = default;
};

// As the contest spells it: "3 4 NORTH".
std::string ToString(Push push);

struct Piece {
  Square square;
  Colour colour = kEmpty;

  friend bool operator==(Piece, Piece) = default;
};

struct Board {
  int size = 0;
  std::vector<Colour> colours;  // Row by row.

  static Board Empty(int size) {
    return {size, std::vector<Colour>(static_cast<size_t>(size) * size)};
  }

  [[nodiscard]] bool Contains(Square square) const {
    return square.row >= 0 && square.row < size && square.column >= 0 && square.column < size;
  }
  Colour& operator[](Square square) { return colours[square.row * size + square.column]; }
  Colour operator[](Square square) const { return colours[square.row * size + square.column]; }

  // Row by row.
  [[nodiscard]] std::vector<Square> Pieces() const;
  // Indexed by colour; the first is the number of empty cells.
  [[nodiscard]] std::array<int, kMaxColours + 1> Counts() const;
  [[nodiscard]] std::vector<Colour> ColoursPresent() const;

  friend bool operator==(const Board&, const Board&) = default;
};

using Plan = std::vector<Push>;

// No longer plan is made, or read. It lets every cell's piece cross the board through a crowd.
inline size_t MostMoves(const Board& board) {
  return std::max<size_t>(1'000'000, size_t{6} * board.size * board.size * board.size);
}

using Outcome = shunt::Outcome<Push>;

}  // namespace shunt::piecemover
