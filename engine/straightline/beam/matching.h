// Estimates how far a position is from filling a line.

#pragma once

#include <array>
#include <span>

#include "engine/straightline/beam/assignment.h"
#include "engine/straightline/beam/target.h"
#include "engine/straightline/model/grid.h"

namespace shunt::straightline {

// The beam's heuristic: the cheapest assignment of a colour's pieces, as they stand just after a
// slot's swap, to the places on a target's line. Only the pieces nearest the line take part.
class Matching {
 public:
  struct Saving {
    int at_least;
    int at_most;
  };

  Matching(const Target& target, int slot, std::span<const Cell> pieces);

  // The price of the later slots, less the cost. If negative, the target is out of reach.
  [[nodiscard]] int spare() const { return target_.FundsAfter(slot_) - assignment_.cost; }

  // The pieces that take part. `piece`, below, is an index into these.
  [[nodiscard]] std::span<const Cell> cells() const { return std::span(cells_).first(count_); }
  [[nodiscard]] bool Uses(int piece) const { return assignment_.place_of[piece] >= 0; }
  [[nodiscard]] Saving SavingIfMoved(int piece, Cell to) const;

 private:
  const Target& target_;
  int slot_;
  int count_;
  std::array<Cell, kMaxCandidates> cells_{};
  Assignment assignment_;
  std::array<int, kMaxSize> paid_{};  // By place.
};

}  // namespace shunt::straightline
