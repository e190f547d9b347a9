// Finds the best few of many items. It seldom branches on a comparison, since the processor could
// not predict the result.

#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include "../numbers.h"
#include "../random.h"

namespace shunt::search::internal {

// Moves the wanted items to the front, in their order, and returns their number. It tests many
// before it moves any, so that no test waits for a branch or a store that depends on the one
// before.
template <typename Item>
size_t KeepWhere(Item* items, size_t count, auto is_wanted) {
  size_t kept = 0;
  for (size_t first = 0; first < count; first += 64) {
    uint64_t wanted = 0;
    for (size_t index = std::min(first + 64, count); index-- > first;)
      wanted = 2 * wanted + (is_wanted(index) ? 1 : 0);
    for (; wanted != 0; wanted &= wanted - 1, ++kept) {
      const size_t index = first + std::countr_zero(wanted);
      if (std::is_trivially_copyable_v<Item> || kept < index) items[kept] = std::move(items[index]);
    }
  }
  return kept;
}

// Returns a priority that probably sorts a little nearer the middle than `place`, by the evidence
// of a sample (Floyd and Rivest, 1975).
inline Priority& PivotFor(std::span<Priority> all, size_t place, Random& random) {
  constexpr size_t kSample = 16;
  if (all.size() < 16 * kSample) return random.Pick(all);
  for (size_t index = 0; index < kSample; ++index)
    std::swap(all[index], random.Pick(all.subspan(index)));
  const size_t share = place * kSample / all.size();
  const auto pivot = all.begin() + (2 * share < kSample ? share + 1 : share - 1);
  std::nth_element(all.begin(), pivot, all.begin() + kSample);
  return *pivot;
}

// Returns the priority that sorting would put at `place`, by quickselect. No other may be equal to
// it.
inline Priority Select(std::span<Priority> all, size_t place) {
  for (Random random(all.size());;) {
    const Priority pivot = std::exchange(PivotFor(all, place, random), all.back());
    all = all.first(all.size() - 1);
    size_t lower = 0;
    for (const Priority one : all) lower += one < pivot ? 1 : 0;
    if (place == lower) return pivot;
    const bool is_lower = place < lower;
    const auto is_kept = [&](size_t index) { return (all[index] < pivot) == is_lower; };
    all = all.first(KeepWhere(all.data(), all.size(), is_kept));
    if (!is_lower) place -= lower + 1;
  }
}

}  // namespace shunt::search::internal
