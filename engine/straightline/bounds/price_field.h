// The lower bound behind the exact search: a Lagrangian relaxation of moving the pieces, in which
// prices stand in for the limits that tie them together.
//
// Put a price on each slot, and a toll on standing on a given cell at a given time. The field
// holds, for every time and cell, the least that a piece of the colour pays to be there then: it
// steps as the dice allows, paying the slot's price, and rides the opponent's swaps for free.
//
// In a real game a slot moves one piece of the colour and a cell holds one, so each price and toll
// is paid at most once. Hence the invariant: if the colour can cover a set of cells at time t, the
// field summed over that set is at most `revenue(t)`, the total of the prices and tolls until then.
// It holds for any prices and tolls, in integers, so how they were chosen cannot spoil a proof.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/straightline/model/grid.h"
#include "engine/straightline/model/script.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

using Price = int16_t;

struct Toll {
  int16_t time;
  Cell cell;
  Price price;
};

class PriceField {
 public:
  // Stands for this or more, and for cells that no piece reaches. No price or toll is higher.
  static constexpr Price kCeiling = 8192;

  // Fills times 0 to prices.size(). `start` is as IdleBoard gives it; tolls are sorted by time.
  void Compute(const Script& script, std::span<const Colour> start, Colour colour,
               std::span<const Price> prices, std::span<const Toll> tolls);

  // The mirror image: what a piece pays to get from each cell to the line by the last slot, as the
  // board stands just before each slot's swap. There is no revenue.
  void ComputeToLine(const Script& script, int line, std::span<const Price> prices);

  // Fills in the cell at each time of a cheapest route to `route.back()`. Each `tie_break` prefers
  // another direction.
  void TraceBack(const Script& script, std::span<const Price> prices, unsigned tie_break,
                 std::span<Cell> route) const;

  // Indexed by cell, or by a neighbour of one even if that is off the board.
  [[nodiscard]] const Price* at(int time) const { return &values_[margin_ + time * pitch_]; }
  Price* at(int time) { return &values_[margin_ + time * pitch_]; }
  [[nodiscard]] int revenue(int time) const { return revenues_[time]; }
  [[nodiscard]] int last_time() const { return static_cast<int>(revenues_.size()) - 1; }

  // What is left of the revenue once `cells` are paid for. If negative, they cannot be covered.
  [[nodiscard]] int Slack(int time, std::span<const Cell> cells) const {
    const Price* row = at(time);
    int slack = revenue(time);
    for (const Cell cell : cells) slack -= row[cell];
    return slack;
  }

 private:
  void Reserve(const Grid& grid, int times);

  int margin_ = 0;
  int pitch_ = 0;
  std::vector<Price> values_;  // Rows of cells, with a margin of kCeiling around each.
  std::vector<Price> walls_;   // kCeiling off the board, 0 on it.
  std::vector<int> revenues_;
};

}  // namespace shunt::straightline
