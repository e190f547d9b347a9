// The order in which the beam prefers its candidates.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "../numbers.h"
#include "../random.h"

namespace shunt::search::internal {

template <typename Rank>
struct Merit {
  // This and Select take no branch on the merits, since none could be predicted.
  bool operator<(const Merit& other) const {
    const int by_tie = static_cast<int>(rank == other.rank) & static_cast<int>(tie < other.tie);
    return (static_cast<int>(rank < other.rank) | by_tie) != 0;
  }

  // The merit that sorting would put at `place`, by quickselect. No two may be equal.
  static Merit Select(std::span<Merit> merits, size_t place) {
    for (Random random(merits.size());;) {
      const Merit pivot = std::exchange(Pivot(merits, place, random), merits.back());
      merits = merits.first(merits.size() - 1);
      size_t lower = 0;
      for (Merit& merit : merits) {
        const bool is_lower = merit < pivot;
        std::swap(merit, merits[lower]);
        lower += is_lower ? 1 : 0;
      }
      if (place == lower) return pivot;
      merits = place < lower ? merits.first(lower) : merits.subspan(lower);
      if (place > lower) place -= lower + 1;
    }
  }

  // A merit that probably lies a little nearer the middle than `place`, by the evidence of a sample
  // (Floyd and Rivest, 1975).
  static Merit& Pivot(std::span<Merit> merits, size_t place, Random& random) {
    constexpr size_t kSample = 32;
    if (merits.size() < 16 * kSample) return random.Pick(merits);
    for (size_t index = 0; index < kSample; ++index)
      std::swap(merits[index], random.Pick(merits.subspan(index)));
    const size_t share = place * kSample / merits.size();
    const auto pivot = merits.begin() + (2 * share < kSample ? share + 1 : share - 1);
    std::nth_element(merits.begin(), pivot, merits.begin() + kSample);
    return *pivot;
  }

  Rank rank = kInfinity<Rank>;
  uint64_t tie = kInfinity<uint64_t>;
};

}  // namespace shunt::search::internal
