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
constexpr int Earliest(Slots slots) { return __builtin_ctzll(slots); }
constexpr int Latest(Slots slots) { return kLastSlot ^ __builtin_clzll(slots); }

// The counts of each byte and of those below it.
constexpr uint64_t RunningCounts(Slots slots) {
  slots -= slots >> 1 & 0x5555555555555555;
  slots = (slots & 0x3333333333333333) + (slots >> 2 & 0x3333333333333333);
  return ((slots + (slots >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101;
}

// Without the call that std::popcount becomes for a processor that may lack the instruction.
constexpr int Count(Slots slots) { return static_cast<int>(RunningCounts(slots) >> 56); }

// Draws one of the slots, with no branch on how many there are.
inline int AnyOf(Slots slots, search::Random& random) {
  const uint64_t counts = RunningCounts(slots);
  const uint64_t rank = random.Below(counts >> 56);
  const uint64_t bytes_before =
      (((rank | 0x80) * 0x0101010101010101 - counts) & 0x8080808080808080);
  const int shift = static_cast<int>((bytes_before >> 7) * 0x0101010101010101 >> 56) * 8;
  const uint64_t rank_in_byte = rank - (counts << 8 >> shift & 0xff);
  slots >>= shift;
  for (uint64_t skipped = 0; skipped < 7; ++skipped)
    slots &= slots - (skipped < rank_in_byte ? 1 : 0);
  return shift + Earliest(slots);
}

// Each of `from` that is in `through`, and the unbroken run of `through` that follows it.
constexpr Slots Onwards(Slots from, Slots through) {
  from &= through;
  return (((from + through) ^ through) | from) & through;
}

// The unbroken run of `through` that ends at `slot`. The start is always left out.
constexpr Slots RunUpTo(int slot, Slots through) {
  return ~After(slot) & After(Latest((~through & ~After(slot)) | 1));
}

}  // namespace shunt::piecemover
