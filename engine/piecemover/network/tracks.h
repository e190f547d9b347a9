// The cells that one colour's pieces may use, linked as a tree, and a log by which edits are
// undone.

#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/piecemover/lattice.h"
#include "engine/piecemover/puzzle.h"

namespace shunt::piecemover {

class Tracks {
 public:
  // Spans the colour's cells in the layout, which are connected, and leads each of its pieces to
  // the nearest of them.
  Tracks(const Board& board, const Board& layout, Colour colour);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] int pieces() const { return pieces_; }
  // The cell of some piece, which is therefore always in the tree.
  [[nodiscard]] int anchor() const { return anchor_; }
  [[nodiscard]] int Next(int cell, int way) const { return cell + lattice_.offsets()[way]; }

  [[nodiscard]] bool IsOnBoard(int cell) const { return cells_[cell].on_board; }
  [[nodiscard]] bool HasPiece(int cell) const { return cells_[cell].has_piece; }
  // A bit for each way in which the cell is linked.
  [[nodiscard]] unsigned links(int cell) const { return cells_[cell].links; }
  [[nodiscard]] bool IsLinked(int cell, int way) const { return (links(cell) >> way & 1) != 0; }
  // The paths between key cells can be cut out whole.
  [[nodiscard]] bool IsKey(int cell) const {
    return HasPiece(cell) || std::popcount(links(cell)) > 2;
  }
  [[nodiscard]] bool IsDeadEnd(int cell) const {
    return !HasPiece(cell) && std::popcount(links(cell)) == 1;
  }

  void Toggle(int cell, int way) {
    growth_ += IsLinked(cell, way) ? -1 : 1;
    edits_.push_back({cell, way});
    Flip(edits_.back());
  }
  // Takes away the dead end, if the cell is one, back to where it branches off.
  void Prune(int cell);

  // Since the last Keep() or Undo().
  [[nodiscard]] std::span<const Link> edits() const { return edits_; }
  [[nodiscard]] int growth() const { return growth_; }

  void Keep() {
    edits_.clear();
    growth_ = 0;
  }
  void Undo();

 private:
  struct Cell {
    uint8_t links = 0;
    bool has_piece = false;
    bool on_board = false;
  };

  void Flip(Link link) {
    cells_[link.cell].links ^= 1U << link.way;
    cells_[Next(link.cell, link.way)].links ^= 1U << Reverse(link.way);
  }

  Lattice lattice_;
  std::vector<Cell> cells_;
  int pieces_ = 0;
  int anchor_ = 0;
  std::vector<Link> edits_;
  int growth_ = 0;
};

}  // namespace shunt::piecemover
