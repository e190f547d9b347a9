// The arithmetic of costs. A sum never wraps round, and NaN never enters a search.
//
// The searches count in int64_t, or in a floating-point type of at least 64 bits. Both have an
// infinity: for integers it is the largest one.

#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace shunt::search::internal {

template <typename T>
concept Number =
    std::is_arithmetic_v<std::remove_cvref_t<T>> && !std::same_as<std::remove_cvref_t<T>, bool>;

// The type in which figures of these types are added up.
template <typename... Types>
using Wide = std::conditional_t<(std::floating_point<Types> || ...),
                                std::common_type_t<double, Types...>, int64_t>;

template <typename Value>
inline constexpr Value kInfinity = std::numeric_limits<Value>::has_infinity
                                       ? std::numeric_limits<Value>::infinity()
                                       : std::numeric_limits<Value>::max();

// False for NaN, for what stands for an infinity, and for what is too large for int64_t. People
// write infinity as the largest int or double too, but 255 in a byte is only a number.
template <Number T>
constexpr bool IsFinite(T figure) {
  constexpr T kLargest = std::numeric_limits<T>::max();
  if constexpr (sizeof(T) < sizeof(int32_t)) {
    return true;
  } else if constexpr (std::floating_point<T>) {
    return std::abs(figure) < kLargest;
  } else if constexpr (std::is_signed_v<T>) {
    return figure > -kLargest && figure < kLargest;
  } else {
    return figure < std::min<uint64_t>(kLargest, kInfinity<int64_t>);
  }
}

// Whether the figure is finite and, if it is a 64-bit integer, so near 0 that the sum of two is
// finite too. Reading and adding share this one test, so the compiler makes it only once for each
// figure.
template <Number T>
constexpr bool IsOrdinary(T figure) {
  if constexpr (std::signed_integral<T> && sizeof(T) == sizeof(int64_t)) {
    constexpr T kSafe = T{1} << 61;
    return figure >= -kSafe && figure < kSafe;
  } else {
    return IsFinite(figure);
  }
}

template <typename Value, Number T>
[[gnu::cold, gnu::noinline]] Value ReadUnusual(T figure, const char* member) {
  if (IsFinite(figure)) return static_cast<Value>(figure);
  if constexpr (std::floating_point<T>) {
    if (std::isnan(figure))
      throw std::invalid_argument(std::string(member) + " returned NaN, which is not a number");
  } else if (figure > 0 && figure != std::numeric_limits<T>::max()) {
    throw std::overflow_error(std::string(member) + " returned a number too large for int64_t");
  }
  return figure > 0 ? kInfinity<Value> : -kInfinity<Value>;
}

// Converts what the problem's `member` returned.
template <typename Value, Number T>
Value Read(T figure, const char* member) {
  if (IsOrdinary(figure)) [[likely]] {
    return static_cast<Value>(figure);
  }
  return ReadUnusual<Value>(figure, member);
}

template <typename Value>
[[gnu::cold, gnu::noinline]] Value SumOfLarge(Value a, Value b) {
  if (a == kInfinity<Value> || b == kInfinity<Value>) return kInfinity<Value>;
  if (a == -kInfinity<Value> || b == -kInfinity<Value>) return -kInfinity<Value>;
  if constexpr (std::integral<Value>) {
    if (Value sum = 0; !__builtin_add_overflow(a, b, &sum) && IsFinite(sum)) return sum;
  }
  throw std::overflow_error(
      "a sum of costs, scores or bounds overflows; to bar a move, give it the largest value of its "
      "type, or the lowest as a Score");
}

// What is infinitely bad stays so, whatever is added to it.
template <typename Value>
Value Sum(Value a, Value b) {
  if constexpr (std::floating_point<Value>) {
    if (IsFinite(a + b)) [[likely]] {
      return a + b;
    }
  } else if (IsOrdinary(a) && IsOrdinary(b)) [[likely]] {
    return a + b;
  }
  return SumOfLarge(a, b);
}

// Returns the greatest value that is less than `value`.
template <typename Value>
Value JustBelow(Value value) {
  if constexpr (std::floating_point<Value>) {
    return std::nextafter(value, -kInfinity<Value>);
  } else {
    return value - 1;
  }
}

// The bits of a real number, changed so that they are in the same order as the numbers.
template <std::unsigned_integral Bits>
Bits InOrder(std::floating_point auto number) {
  constexpr int kSign = std::numeric_limits<Bits>::digits - 1;
  const auto bits = std::bit_cast<Bits>(number + 0);  // Adding makes -0 into 0.
  return bits ^ (-(bits >> kSign) | Bits{1} << kSign);
}

// A rank and what breaks its ties, as one wide integer, so that comparing two takes no branch. The
// least goes first.
using Priority = __uint128_t;

Priority PriorityOf(Number auto rank, uint64_t tie) {
  if constexpr (std::integral<decltype(rank)>) {
    return Priority{static_cast<uint64_t>(rank) ^ uint64_t{1} << 63} << 64 | tie;
  } else {
    return Priority{InOrder<uint64_t>(static_cast<double>(rank))} << 64 | tie;
  }
}

}  // namespace shunt::search::internal
