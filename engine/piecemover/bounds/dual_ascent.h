// A lower bound on the moves, by Wong's dual ascent (1984) for the Steiner arborescence.
//
// A move fills one empty cell, and the cells that are ever occupied join all the pieces of each
// colour. So they hold a forest in which every piece is reached from a root, given one root for
// each clan of colours. A *cut* is the set of arcs into some cells that include a piece and no
// root, and the forest uses an arc of every cut. Invariant: the cuts through an arc have been paid
// no more than it costs, which is a move if it enters an empty cell. So no answer is shorter than
// all the pay.

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/piecemover/lattice.h"
#include "engine/piecemover/puzzle.h"

namespace shunt::piecemover {

// It keeps its memory from one board to the next.
class DualAscent {
 public:
  // Only the pieces' squares and colours are read, and there is at least one.
  void Load(std::span<const Piece> pieces);

  // A lower bound on the moves, with `first_root` as one of the roots. Cuts rise by 1 / `grain` of
  // a move at a time: finer is slower and stronger. If `go_on(cells looked at)` returns false, it
  // stops with what it has.
  int Run(size_t first_root, uint8_t grain, absl::FunctionRef<bool(int)> go_on);

  // Whether filling this empty square could lower the last run's bound.
  [[nodiscard]] bool Counts(Square square) const {
    return box_.Contains(square) && counted_[CellOf(square)] != 0;
  }

 private:
  enum class Role : uint8_t { kNone, kWaiting, kRoot };
  struct Arc {
    int cell;
    int side;  // By which it is entered.
  };

  [[nodiscard]] int CellOf(Square square) const {
    return (square.row - box_.rows.low + 1) * pitch_ + square.column - box_.columns.low + 1;
  }
  void FindClans();
  void ChooseRoots(size_t first_root);
  bool FindCut(int terminal);

  std::vector<Piece> pieces_;
  Window box_;  // No shortest forest leaves it.
  int pitch_ = 0;
  std::array<int, 4> offsets_{};
  std::vector<Colour> colours_;
  // Colours that touch at the start, even through others, are one tree for certain.
  std::array<Colour, kMaxColours + 1> clan_{};

  std::vector<Role> roles_;
  std::vector<std::array<uint8_t, 4>>
      unpaid_;  // What is left of the cost of entering by each side.
  std::vector<uint8_t> counted_;
  std::vector<int> visited_;  // The number of the last search that came here.
  int search_ = 0;
  std::vector<int> inside_;
  std::vector<Arc> cut_;
  std::vector<std::pair<int, int>> queue_;  // A heap of terminals, by the last size of their cuts.
};

}  // namespace shunt::piecemover
