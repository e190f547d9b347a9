#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

namespace shunt::search {

// Scrambles a word so that every bit of it affects every bit of the result (SplitMix64's mixer).
constexpr uint64_t Mix(uint64_t word) {
  word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
  word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
  return word ^ (word >> 31);
}

// SplitMix64. Unlike the distributions of the standard library and of Abseil, it gives the same
// draws for a seed on every platform.
class Random {
 public:
  explicit constexpr Random(uint64_t seed) : state_(Mix(seed)) {}

  constexpr uint64_t Bits() { return Mix(state_ += 0x9e3779b97f4a7c15); }

  // From 0 up to but not including `bound`, which is positive.
  template <typename Integer>
  constexpr Integer Below(Integer bound) {
    return static_cast<Integer>((Bits() >> 32) * static_cast<uint64_t>(bound) >> 32);
  }

  // From `low` to `high`, both included.
  constexpr int Between(int low, int high) { return low + Below(high - low + 1); }

  // Strictly between 0 and 1.
  constexpr double Unit() { return (static_cast<double>(Bits() >> 12) + 0.5) * 0x1p-52; }

  constexpr bool Chance(double probability) { return Unit() < probability; }

  template <typename Range>
  constexpr auto& Pick(Range&& range) {
    return range[Below(std::size(range))];
  }

  template <typename Range>
  constexpr void Shuffle(Range&& range) {
    for (size_t left = std::size(range); left > 1; --left) {
      std::swap(range[left - 1], range[Below(left)]);
    }
  }

 private:
  uint64_t state_;
};

}  // namespace shunt::search
