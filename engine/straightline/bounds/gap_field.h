// Measures how far each cell is from a piece that is not of a goal's colour.

#pragma once

#include <vector>

#include "engine/straightline/bounds/price_field.h"
#include "engine/straightline/model/idle_board.h"

namespace shunt::straightline {

// The fewest swaps that bring a piece of any colour but one to each cell, at each time.
class GapField {
 public:
  // Up to the idle board's deadline. Does nothing if the field reaches that far already.
  void Aim(const IdleBoard& idle, Colour colour) {
    if (colour == colour_ && field_.last_time() >= idle.deadline()) return;
    colour_ = colour;
    constexpr Colour kOther = kMaxColours;
    std::vector<Colour> start(idle.at(0).begin(), idle.at(0).end());
    for (Colour& here : start)
      here = here == colour || here == IdleBoard::kNoColour ? here : kOther;
    field_.Compute(idle.script(), start, kOther, std::vector<Price>(idle.deadline(), 1), {});
  }

  // PriceField::kCeiling where none can be.
  [[nodiscard]] const Price* at(int time) const { return field_.at(time); }

 private:
  Colour colour_ = 0;
  PriceField field_;
};

}  // namespace shunt::straightline
