// What a caller can set for A*.

#pragma once

#include <cstddef>

namespace shunt::search {

// The settings of SolveByAStar.
struct AStarSettings {
  // Positions go in the order of their total plus this many times their Estimate, or else Bound.
  double weight = 1;
  // If this is false, the search stops once no open position comes before its answer in that order.
  bool anytime = true;
  size_t memory_bytes = size_t{512} << 20;
};

}  // namespace shunt::search
