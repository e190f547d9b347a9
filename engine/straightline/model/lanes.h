// Arithmetic on eight prices at once.

#pragma once

#include <cstdint>
#include <cstring>

namespace shunt::straightline {

// Eight prices: a vector that every x86-64 and ARM64 processor has.
using Lanes = int16_t __attribute__((vector_size(16)));

inline constexpr int kLaneCount = sizeof(Lanes) / sizeof(int16_t);

inline Lanes Load(const int16_t* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof(lanes));
  return lanes;
}

inline void Store(Lanes lanes, int16_t* to) { std::memcpy(to, &lanes, sizeof(lanes)); }

inline Lanes Min(Lanes a, Lanes b) { return a < b ? a : b; }

inline Lanes Max(Lanes a, Lanes b) { return a > b ? a : b; }

// The least of the values at four offsets from `centre`.
inline Lanes LeastAround(const int16_t* centre, const int* offsets) {
  return Min(Min(Load(centre + offsets[0]), Load(centre + offsets[1])),
             Min(Load(centre + offsets[2]), Load(centre + offsets[3])));
}

}  // namespace shunt::straightline
