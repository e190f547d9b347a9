// A set of squares on a board of up to 10 x 10, in two words that stay in registers.
//
// One word has the even rows and the other the odd, each row followed by an unused bit. A step in
// any direction is then a plain shift of one word, and one off the side lands on an unused bit.

#pragma once

#include <bit>
#include <cstdint>

#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

class SmallSet {
 public:
  static constexpr int kMaxSize = 10;

  // Left unset by default, since the quick search has tables of them that it seldom fills.
  SmallSet() = default;

  static constexpr SmallSet None() { return {0, 0}; }
  static constexpr SmallSet Of(Square square) {
    const uint64_t bit = uint64_t{1} << ((square.y >> 1) * kStride + square.x);
    const auto odd = static_cast<uint64_t>(-(square.y & 1));
    return {bit & ~odd, bit & odd};
  }

  [[nodiscard]] constexpr bool empty() const { return (even_ | odd_) == 0; }
  [[nodiscard]] int size() const { return std::popcount(even_) + std::popcount(odd_); }

  // The set of just one of its squares, if it has any.
  [[nodiscard]] SmallSet First() const {
    return {even_ & -even_, odd_ & -odd_ & -static_cast<uint64_t>(even_ == 0)};
  }
  SmallSet TakeFirst() {
    const SmallSet first = First();
    *this = *this ^ first;
    return first;
  }
  [[nodiscard]] Square FirstSquare() const {
    const int bit = std::countr_zero(even_ != 0 ? even_ : odd_);
    return Square::At(bit % kStride, bit / kStride * 2 + (even_ != 0 ? 0 : 1));
  }

  // The squares one step from any of these. Some may be off the board.
  [[nodiscard]] SmallSet Neighbours(Step step) const {
    const uint64_t lateral = -static_cast<uint64_t>(step != Step::kDiagonal);
    const uint64_t diagonal = -static_cast<uint64_t>(step != Step::kLateral);
    const uint64_t even_sides = even_ << 1 | even_ >> 1;
    const uint64_t odd_sides = odd_ << 1 | odd_ >> 1;
    const uint64_t from_even = (even_ & lateral) | (even_sides & diagonal);
    const uint64_t from_odd = (odd_ & lateral) | (odd_sides & diagonal);
    return {(even_sides & lateral) | from_odd | from_odd << kStride,
            (odd_sides & lateral) | from_even | from_even >> kStride};
  }

  // After a swap of the two squares of `pair`.
  [[nodiscard]] SmallSet Swapped(SmallSet pair) const {
    const int held = std::popcount((even_ & pair.even_) ^ (odd_ & pair.odd_));
    const auto differ = static_cast<uint64_t>(-(held & 1));
    return {even_ ^ (pair.even_ & differ), odd_ ^ (pair.odd_ & differ)};
  }

  constexpr SmallSet operator|(SmallSet other) const {
    return {even_ | other.even_, odd_ | other.odd_};
  }
  constexpr SmallSet operator&(SmallSet other) const {
    return {even_ & other.even_, odd_ & other.odd_};
  }
  constexpr SmallSet operator^(SmallSet other) const {
    return {even_ ^ other.even_, odd_ ^ other.odd_};
  }
  constexpr SmallSet operator-(SmallSet other) const {
    return {even_ & ~other.even_, odd_ & ~other.odd_};
  }

 private:
  static constexpr int kStride = kMaxSize + 1;

  constexpr SmallSet(uint64_t even, uint64_t odd) : even_(even), odd_(odd) {}

  uint64_t even_;
  uint64_t odd_;
};

}  // namespace shunt::straightline
