// A line that the beam aims to fill by a particular move.

#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/straightline/bounds/price_field.h"
#include "engine/straightline/model/grid.h"
#include "engine/straightline/model/idle_board.h"
#include "engine/straightline/model/script.h"

namespace shunt::straightline {

// A goal with a deadline, and the distance through time from every cell to each place on its line:
// the least that a piece pays for slots to be there by the deadline.
class Target {
 public:
  // One price for each slot up to the deadline.
  Target(const Script& script, Goal goal, std::span<const Price> prices);

  static size_t BytesFor(const Grid& grid, int deadline);

  [[nodiscard]] Goal goal() const { return goal_; }
  [[nodiscard]] int places() const { return places_; }
  [[nodiscard]] int deadline() const { return static_cast<int>(funds_.size()); }

  // By place, from a cell as the board stands just after the slot's swap. Cells off the board may
  // be asked for, and are at PriceField::kCeiling.
  [[nodiscard]] const Price* DistancesAfter(int slot, int cell) const {
    return &distances_[IndexOf(slot, cell)];
  }

  // To the nearest place, from a cell as the board stands just before the slot's swap.
  [[nodiscard]] Price NearestBefore(int slot, Cell cell) const { return nearest_.at(slot)[cell]; }

  // The price of all the slots after this one.
  [[nodiscard]] int FundsAfter(int slot) const { return funds_[slot]; }

 private:
  [[nodiscard]] size_t IndexOf(int slot, int cell) const {
    return (static_cast<size_t>(slot) * pitch_ + margin_ + cell) * lanes_;
  }
  void StepBack(const Script& script, int slot, Price price);

  Goal goal_;
  int places_;
  int lanes_;
  int margin_;
  int pitch_;
  std::vector<Price> distances_;
  std::vector<int> funds_;
  PriceField nearest_;
};

}  // namespace shunt::straightline
