// Limits a pass of the beam to the neighbourhood of a known answer.

#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "../moves/trail.h"

namespace shunt::search::internal {

// Confines a pass to answers that are near a known one. They begin with its first moves, may differ
// from it in a *gap*, and end with the rest of its moves, the *suffix*.
template <typename Move, typename Value>
struct Neighbourhood {
  int turn = 0;  // The turn on which the gap starts.
  Value total = 0;
  std::span<const Move> gap;
  std::span<const Move> suffix;

  // `depth` counts from the start of the gap. Where each move can be made once, one that is kept
  // for the suffix is of no use in the gap.
  [[gnu::noinline]] [[nodiscard]] bool Admits(size_t depth, const Move& move) const {
    if constexpr (kComparable<Move>) {
      if (suffix.empty()) return true;
      if (depth >= gap.size()) return move == suffix[depth - gap.size()];
      return std::find(gap.begin(), gap.end(), move) != gap.end() ||
             std::find(suffix.begin(), suffix.end(), move) == suffix.end();
    }
    return true;
  }
};

}  // namespace shunt::search::internal
