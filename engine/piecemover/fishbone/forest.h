// The ways from the pieces to their spines, as a plan without time in which colours share trains.
//
// A colour leaves a cell by at most one way, and its pieces stop at the first cell of their spine,
// their *entry*. So each colour's links are a forest with its roots on the spine. A piece that goes
// straight through a cell shoves the one before it, whatever their colours. So a link costs a move
// for each piece that starts on it or turns into it, and at least one.
//
// Invariant: between edits every piece has a path to its spine, and cost() is the sum of the cells'
// prices.

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/piecemover/lattice.h"
#include "engine/piecemover/puzzle.h"

namespace shunt::piecemover {

// A number of pieces for each colour, in 16 bits each. A set of colours has all the bits of each.
using Load = uint64_t;
inline constexpr int kForestColours = 4;
inline constexpr Load kOneOfEach = 0x0001'0001'0001'0001;
inline constexpr Load kAllColours = ~Load{0};

constexpr Load OnlyColour(Colour colour) { return Load{0xffff} << 16 * (colour - 1); }
constexpr Load ColoursIn(Load load) {
  return ((load + 0x7fff * kOneOfEach) >> 15 & kOneOfEach) * 0xffff;
}
constexpr int PiecesIn(Load load) { return static_cast<int>(load * kOneOfEach >> 48); }

class Forest {
 public:
  // Costs are in eighths of a move. Those below stand for what the forest cannot see.
  static constexpr int kMove = 8;
  // A piece that enters by a link of its own need not be pushed along the spine, and the last
  // pieces on that link can stay there as a tooth.
  static constexpr int kEntryDiscount = 18;
  // Sorting a train often means that a piece cannot wait at a junction to be shoved.
  static constexpr int kJunctionToll = 3;
  // A link with more pieces leaves a timetable too few slots, so each further one costs a move.
  static constexpr int kCapacity = 34;

  // Leads each piece to its spine by a shortest path. The colours are 1, 2 and so on.
  Forest(const Board& board, const Board& spines);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] int cost() const { return cost_; }
  [[nodiscard]] int Next(int cell, int way) const { return cell + lattice_.offsets()[way]; }
  [[nodiscard]] bool IsOnBoard(int cell) const { return Passing(cell) != 0; }
  // The colours that do not stop on the cell.
  [[nodiscard]] Load Passing(int cell) const { return cells_[cell].passing; }

  [[nodiscard]] Load Leaving(int cell, int way) const { return cells_[cell].leaving[way]; }
  [[nodiscard]] Load Leaving(int cell) const {
    return Leaving(cell, 0) | Leaving(cell, 1) | Leaving(cell, 2) | Leaving(cell, 3);
  }
  [[nodiscard]] Load Arriving(int cell, int way) const {
    return Leaving(Next(cell, Reverse(way)), way);
  }
  // The first way by which any of the colours leaves. There must be one.
  [[nodiscard]] int WayOf(int cell, Load colours) const {
    int way = 0;
    while ((Leaving(cell, way) & colours) == 0) ++way;
    return way;
  }

  // Sends the colours out of each link's cell by its way. The links are listed from upstream down.
  // Beyond them a piece follows its own colour, or else the others, or else goes straight on. The
  // edit is kept if every piece reaches its spine, and the cost rises by at most the allowance.
  void TryEdit(std::span<const Link> links, Load colours, int allowance);

 private:
  struct Cell {
    std::array<Load, 4> leaving{};  // By way.
    Load own = 0;                   // The piece that starts here.
    Load passing = 0;
    int price = 0;
    bool holds = false;  // Whether pieces stop here until the edit sends them on.
    int64_t edit = 0;    // The last that touched it.
  };
  struct Saved {
    int cell;
    int price;
    std::array<Load, 4> leaving;
  };

  void LeadToSpine(const Board& spines, Colour colour);
  [[nodiscard]] Load DueToLeave(int cell) const;
  [[nodiscard]] int PriceOf(int cell) const;
  Cell& Touch(int cell);
  void Withdraw(Link link, Load load);
  bool Send(Link link, Load load, int steps_left);

  Lattice lattice_;
  std::vector<Cell> cells_;
  int cost_ = 0;
  int64_t edits_ = 0;
  std::vector<Saved> saved_;  // The cells that this edit has touched, as they were.
};

}  // namespace shunt::piecemover
