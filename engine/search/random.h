// Random numbers that are the same on every platform.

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

  // These four make it a generator for std::shuffle and the standard distributions.
  using result_type = uint64_t;
  static constexpr uint64_t min() { return 0; }
  static constexpr uint64_t max() { return ~uint64_t{0}; }
  constexpr uint64_t operator()() { return Bits(); }

  // From 0 up to but not including `bound`, which is positive.
  template <typename Integer>
  constexpr Integer Below(Integer bound) {
    // Half a word is even enough for a small range. The generators' puzzles depend on those draws.
    constexpr uint64_t kSmall = 1 << 20;
    const auto range = static_cast<uint64_t>(bound);
    if (range <= kSmall) [[likely]] {
      return static_cast<Integer>((Bits() >> 32) * range >> 32);
    }
    // Redrawing the surplus makes every number equally likely (Lemire, 2019).
    __uint128_t product = 0;
    do {
      product = static_cast<__uint128_t>(Bits()) * range;
    } while (static_cast<uint64_t>(product) < range &&
             static_cast<uint64_t>(product) < -range % range);
    return static_cast<Integer>(product >> 64);
  }

  // From `low` to `high`, both included.
  template <typename Low, typename High>
  constexpr auto Between(Low low, High high) {
    const uint64_t range = static_cast<uint64_t>(high) - static_cast<uint64_t>(low) + 1;
    const uint64_t offset = range == 0 ? Bits() : Below(range);
    return static_cast<decltype(low + high)>(static_cast<uint64_t>(low) + offset);
  }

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
