// Numbers the board's squares as cells, so that a neighbour is an offset away.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

// An index into a bitboard or a per-cell array.
using Cell = int16_t;

struct CellSwap {
  Cell a;
  Cell b;

  // Where the swap takes whatever is on `cell`.
  [[nodiscard]] constexpr Cell Carry(Cell cell) const {
    if (cell == a) return b;
    return cell == b ? a : cell;
  }

  friend bool operator==(CellSwap, CellSwap) = default;
};

// Numbers the squares row by row, with one unused cell after each row. A step in any direction
// is then an addition, and a step off the side lands on an unused cell instead of wrapping round.
class Grid {
 public:
  // Per-cell arrays come in whole vectors of this many cells.
  static constexpr int kBlock = 16;

  static constexpr int CellsFor(int size) {
    return (size * (size + 1) + kBlock - 1) / kBlock * kBlock;
  }

  explicit constexpr Grid(int size)
      : size_(size), offsets_{-size - 1, -1, 1, size + 1, -size - 2, -size, size, size + 2} {}

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int stride() const { return size_ + 1; }
  [[nodiscard]] int cells() const { return CellsFor(size_); }
  [[nodiscard]] int lines() const { return Line::CountOn(size_); }

  [[nodiscard]] Cell CellAt(Square square) const {
    return static_cast<Cell>(square.y * stride() + square.x);
  }
  [[nodiscard]] Square SquareAt(int cell) const {
    return Square::At(cell % stride(), cell / stride());
  }
  [[nodiscard]] Swap SwapAt(CellSwap swap) const { return {SquareAt(swap.a), SquareAt(swap.b)}; }
  [[nodiscard]] bool Contains(int cell) const {
    return cell >= 0 && cell < size_ * stride() && cell % stride() != size_;
  }

  [[nodiscard]] std::span<const int> Offsets(Step step) const {
    const std::span<const int> all = offsets_;
    if (step == Step::kEither) return all;
    return step == Step::kLateral ? all.first(4) : all.last(4);
  }

  void ForEachOnLine(int number, auto visit) const {
    const Line line = Line::Numbered(number, size_);
    const int first = CellAt(line.SquareAt(0, size_));
    const int gap = CellAt(line.SquareAt(1, size_)) - first;
    for (int place = 0; place < size_; ++place) visit(static_cast<Cell>(first + place * gap));
  }

  // The first swap of the given kind that `wanted` accepts.
  [[nodiscard]] std::optional<CellSwap> FindSwap(Step step, auto wanted) const {
    for (int cell = 0; cell < size_ * stride(); ++cell) {
      for (const int offset : Offsets(step)) {
        const CellSwap swap{static_cast<Cell>(cell), static_cast<Cell>(cell + offset)};
        if (offset > 0 && Contains(swap.a) && Contains(swap.b) && wanted(swap)) return swap;
      }
    }
    return std::nullopt;
  }

 private:
  int size_;
  std::array<int, 8> offsets_;  // Lateral, then diagonal.
};

inline constexpr int kMaxCells = Grid::CellsFor(kMaxSize);

}  // namespace shunt::straightline
