// Sets of moments in a timetable, a bit each. Pieces move in slots 1 to 62. Slot 0 stands for the
// start and slot 63 for the end.

#pragma once

#include <bit>
#include <cstdint>

#include "engine/search/random.h"

namespace shunt::piecemover {

using Slots = uint64_t;

inline constexpr int kLastSlot = 63;
inline constexpr Slots kAllSlots = ~Slots{0};

constexpr Slots Only(int slot) { return Slots{1} << slot; }
constexpr Slots Before(int slot) { return Only(slot) - 1; }
constexpr Slots After(int slot) { return ~Slots{1} << slot; }
constexpr bool Has(Slots slots, int slot) { return (slots >> slot & 1) != 0; }

// These need a set that is not empty.
constexpr int Earliest(Slots slots) { return std::countr_zero(slots); }
constexpr int Latest(Slots slots) { return kLastSlot - std::countl_zero(slots); }

constexpr int Count(Slots slots) { return std::popcount(slots); }

// Draws one of the slots: a binary search for the one of a random rank.
inline int AnyOf(Slots slots, search::Random& random) {
  const int rank = random.Below(Count(slots));
  int slot = 0;
  for (int half = 32; half > 0; half /= 2) {
    slot += Count(slots & Before(slot + half)) <= rank ? half : 0;
  }
  return slot;
}

// Each of `from` that is in `through`, and the unbroken run of `through` that follows it. Adding
// a bit to a run of ones carries along the run, and so flips all of it.
constexpr Slots Onwards(Slots from, Slots through) {
  from &= through;
  return (((from + through) ^ through) | from) & through;
}

// The unbroken run of `through` that ends at `slot`. The start is always left out.
constexpr Slots RunUpTo(int slot, Slots through) {
  return ~After(slot) & After(Latest((~through & ~After(slot)) | 1));
}

}  // namespace shunt::piecemover
