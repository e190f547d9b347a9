// The board's squares numbered as cells, inside a border, so that a neighbour is an offset away.

#pragma once

#include <algorithm>
#include <array>

#include "engine/piecemover/puzzle.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// Rows or columns, from `low` to `high` inclusive.
struct Range {
  int low = kMaxSize;
  int high = -1;

  [[nodiscard]] int length() const { return high - low + 1; }
  [[nodiscard]] bool Contains(int value) const { return ((value - low) | (high - value)) >= 0; }
  void Include(int value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  void Widen(int margin, Range bounds) {
    low = std::max(low - margin, bounds.low);
    high = std::min(high + margin, bounds.high);
  }
};

// A rectangle of squares, at first empty.
struct Window {
  Range rows;
  Range columns;

  [[nodiscard]] bool Contains(Square square) const {
    return ((square.row - rows.low) | (rows.high - square.row) | (square.column - columns.low) |
            (columns.high - square.column)) >= 0;
  }
  void Include(Square square) {
    rows.Include(square.row);
    columns.Include(square.column);
  }
  void Widen(int margin, const Window& bounds) {
    rows.Widen(margin, bounds.rows);
    columns.Widen(margin, bounds.columns);
  }
};

// A *way* is a direction's index: north, south, west, east.
constexpr int IndexOf(Direction direction) { return static_cast<int>(direction); }
constexpr int Reverse(int way) { return way ^ 1; }
inline int Turned(int way, search::Random& random) { return way ^ random.Between(2, 3); }

// The way from a cell to its neighbour.
struct Link {
  int cell;
  int way;
};

class Lattice {
 public:
  explicit Lattice(int size) : pitch_(size + 2), offsets_{-pitch_, pitch_, -1, 1} {}

  [[nodiscard]] int size() const { return pitch_ - 2; }
  [[nodiscard]] int pitch() const { return pitch_; }
  [[nodiscard]] int cells() const { return pitch_ * pitch_; }
  [[nodiscard]] Window board() const { return {{0, size() - 1}, {0, size() - 1}}; }

  [[nodiscard]] int CellOf(Square square) const {
    return (square.row + 1) * pitch_ + square.column + 1;
  }
  [[nodiscard]] Square SquareOf(int cell) const {
    return Square::At(cell / pitch_ - 1, cell % pitch_ - 1);
  }
  [[nodiscard]] int Offset(Direction direction) const { return offsets_[IndexOf(direction)]; }
  [[nodiscard]] const std::array<int, 4>& offsets() const { return offsets_; }
  // The push that takes a piece to a neighbouring cell.
  [[nodiscard]] Push PushBetween(int from, int to) const {
    return {SquareOf(from), kDirections[std::ranges::find(offsets_, to - from) - offsets_.begin()]};
  }

  void ForEachCell(const Window& window, auto visit) const {
    for (int row = window.rows.low; row <= window.rows.high; ++row) {
      const int first = CellOf(Square::At(row, window.columns.low));
      for (int cell = first; cell < first + window.columns.length(); ++cell) visit(cell);
    }
  }

 private:
  int pitch_;
  std::array<int, 4> offsets_;
};

}  // namespace shunt::piecemover
