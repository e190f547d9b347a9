// The field of bounds/goal_field.h for a small board, kept as level sets: for each slot and price,
// the cells on which a piece can be for no more. The invariant is that of bounds/price_field.h: a
// set of cells that the colour can cover costs at most the revenue.

#pragma once

#include <array>

#include "engine/straightline/exact/quick/small_script.h"
#include "engine/straightline/exact/quick/small_set.h"

namespace shunt::straightline {

class SmallField {
 public:
  // `pieces` are where the colour starts, and `line` is wanted after the script's last slot.
  // Returns false, leaving the field unusable, if the nearest pieces are too far.
  [[gnu::hot]] bool Aim(const SmallScript& script, SmallSet pieces, SmallSet line) {
    const int deadline = script.size();
    const int places = line.size();
    std::array<SmallSet, kSlots + 1> within;  // The pieces within so many swaps of the line.
    std::array<SmallSet, kSlots> nearer;      // By slot, the cells within one swap fewer.

    // Each ring around the line that does not hold enough pieces costs the missing ones a swap.
    int slack = deadline;
    int radius = 0;
    tolls_ = 0;
    for (;; ++radius) {
      SmallSet cells = line;
      for (int slot = deadline - 1; slot >= 0; --slot) {
        const SmallSet stepped =
            radius > 0 ? script.Neighbours(slot, nearer[slot]) : SmallSet::None();
        nearer[slot] = cells;
        cells = script.OutOf(slot, cells | stepped);
      }
      within[radius] = cells & pieces;
      const int missing = places - within[radius].size();
      if (missing <= 0) break;
      slack -= missing;
      if (slack < 0) return false;
      tolls_ += places - missing;  // A piece pays 1 for each ring that it is within.
    }

    // Toll and journey together cost each piece of a win at least the radius, and the revenue
    // exceeds the radius for every place by just the slack.
    dearest_ = radius + slack;
    for (int price = 0; price <= dearest_; ++price) {
      // At the start, the pieces whose toll is no higher.
      SmallSet cells = price < radius ? pieces - within[radius - price - 1] : pieces;
      levels_[0][price] = cells;
      for (int slot = 1; slot < deadline; ++slot) {
        if (price > 0) cells = cells | script.Neighbours(slot - 1, levels_[slot - 1][price - 1]);
        levels_[slot][price] = cells = script.Into(slot, cells);
      }
    }
    return true;
  }

  // No piece of a win pays more.
  [[nodiscard]] int dearest() const { return dearest_; }
  [[nodiscard]] int revenue(int slot) const { return tolls_ + slot; }

  // The cells that cost at most `price`, from 0 to dearest(), just before the slot's swap.
  [[nodiscard]] SmallSet AtMost(int slot, int price) const { return levels_[slot][price]; }

  // The sum of the cells' costs, each counted up to dearest(): a cell lies outside as many levels
  // as it costs.
  [[nodiscard]] int Cost(int slot, SmallSet cells) const {
    int cost = 0;
    for (int price = 0; price < dearest_; ++price) cost += (cells - levels_[slot][price]).size();
    return cost;
  }

 private:
  static constexpr int kSlots = SmallScript::kMaxSlots;

  int tolls_ = 0;
  int dearest_ = 0;
  std::array<std::array<SmallSet, kSlots + 1>, kSlots> levels_;
};

}  // namespace shunt::straightline
