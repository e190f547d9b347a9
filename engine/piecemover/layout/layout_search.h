// A layout with a final cell for each piece, annealed on distance alone before any route is known.
// Invariant: each colour is connected, and has one cell for each of its pieces.

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/piecemover/grid/layout.h"
#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// A piece that must get from one cell to another.
struct Journey {
  Colour colour;
  Square from;
  Square to;
};

class LayoutSearch {
 public:
  // A journey costs its length, in units of `spacing`, to the power `exponent`.
  LayoutSearch(const Board& board, const Board& layout, double spacing, double exponent);

  // Comes first. A piece that is on its colour stays, and the others take the nearest free cells.
  // False if the time runs out.
  [[nodiscard]] bool Match(search::Budget& budget);

  void TryChange(search::Random& random, double allowance);

  // While it is frozen, pieces only exchange their final cells.
  void Freeze(bool frozen) { frozen_ = frozen; }

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] std::vector<Journey> Journeys() const;

 private:
  static constexpr int kNeighbours = 8;

  class Draws;
  struct Piece {
    Square from;
    int to = 0;  // A cell of the layout.
    Colour colour;
    std::array<int16_t, kNeighbours> neighbours{};  // The nearest pieces of its colour.
  };

  [[nodiscard]] float Cost(const Piece& piece, int cell) const {
    return costs_[Distance(piece.from, squares_[cell])];
  }
  void Send(Piece& piece, int cell) {
    piece.to = cell;
    owners_[cell] = static_cast<int16_t>(&piece - pieces_.data());
  }
  void FindNeighbours(const Board& board);
  Piece& AnyNeighbour(const Piece& piece, Draws& draws);
  int AnyCellBeside(const Piece& piece, Draws& draws) const;
  bool TryRelocate(Piece& piece, double allowance, Draws& draws, search::Random& random);
  void TryExchange(Piece& piece, Piece& other, double allowance);

  // The piece's cell leaves the layout and `cell` joins it, for `other`, whose cell the piece
  // takes.
  [[nodiscard]] bool MayRelocate(const Piece& piece, const Piece& other, int cell,
                                 double allowance) const;
  bool StaysConnected(const Piece& piece, int cell, search::Random& random);
  void Relocate(Piece& piece, Piece& other, int cell);

  Layout layout_;
  std::vector<Piece> pieces_;
  std::vector<int16_t> owners_;  // By cell.
  std::vector<Square> squares_;  // By cell.
  std::array<float, 2 * kMaxSize + 2> costs_{};
  size_t next_ = 0;
  bool frozen_ = false;
};

}  // namespace shunt::piecemover
