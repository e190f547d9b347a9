// How the SolveBy functions read a problem's members. docs/library.md lists them.

#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "state.h"

namespace shunt::search::internal {

template <typename T>
concept Number =
    std::is_arithmetic_v<std::remove_cvref_t<T>> && !std::same_as<std::remove_cvref_t<T>, bool>;
template <typename T>
concept Truth = std::same_as < std::remove_cvref_t<T>,
bool > ;
template <typename T>
concept Word = Number<T> && std::integral<std::remove_cvref_t<T>>;

// Sums are made in 64 bits, or more if the problem's own type has them.
template <Number T>
auto Widen(T value) {
  if constexpr (std::floating_point<T>) {
    return std::common_type_t<T, double>{value};
  } else {
    if (std::cmp_greater(+value, std::numeric_limits<int64_t>::max())) [[unlikely]] {
      throw std::overflow_error("a cost, score or estimate does not fit in int64_t");
    }
    return static_cast<int64_t>(value);
  }
}

// A member that speaks of a position may take no argument, or a move. For the member Name, this
// makes OwnName and MoveName, which say which forms it has, and CheckName(), which refuses any
// other. NOLINTBEGIN(bugprone-macro-parentheses)
#define SHUNT_MEMBER(Name, Kind, description)                                      \
  template <typename State>                                                        \
  concept Own##Name = requires(State & state) {                                    \
    state.Name();                                                                  \
  };                                                                               \
  template <typename State>                                                        \
  concept Move##Name = requires(State & state, const typename State::Move& move) { \
    state.Name(move);                                                              \
  };                                                                               \
  template <typename State>                                                        \
  concept Any##Name = Own##Name<State> || Move##Name<State>;                       \
  template <typename State>                                                        \
  constexpr void Check##Name() {                                                   \
    static_assert(                                                                 \
        Any##Name<State> || !requires { &State::Name; },                           \
        #Name " must be a function of nothing, or of a const Move&");              \
    static_assert(                                                                 \
        !Own##Name<State> ||                                                       \
            requires(State & state) {                                              \
              { state.Name() } -> Kind;                                            \
            },                                                                     \
        #Name "() must return " description);                                      \
    static_assert(                                                                 \
        !Move##Name<State> ||                                                      \
            requires(State & state, const typename State::Move& move) {            \
              { state.Name(move) } -> Kind;                                        \
            },                                                                     \
        #Name "(move) must return " description);                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)
SHUNT_MEMBER(Cost, Number, "a number")
SHUNT_MEMBER(Score, Number, "a number")
SHUNT_MEMBER(Estimate, Number, "a number")
SHUNT_MEMBER(Rank, Number, "a number")
SHUNT_MEMBER(Bound, Number, "a number")
SHUNT_MEMBER(IsGoal, Truth, "bool")
SHUNT_MEMBER(Hash, Word, "an integer")
SHUNT_MEMBER(HeapBytes, Word, "an integer")
#undef SHUNT_MEMBER

// An optional member of the wrong type would otherwise be passed over in silence.
template <typename State>
constexpr void CheckMembers() {
  CheckCost<State>();
  CheckScore<State>();
  CheckEstimate<State>();
  CheckRank<State>();
  CheckBound<State>();
  CheckIsGoal<State>();
  CheckHash<State>();
  CheckHeapBytes<State>();
  static_assert(!AnyCost<State> || !AnyScore<State>, "give either Cost or Score, not both");
  static_assert(
      HasUndo<State> || !requires { &State::Undo; }, "Undo must take a const Move&");
}

// The searches only ever minimise. A problem with a Score has all its figures negated on the way
// in, and the results on the way out.
template <typename State>
struct Objective {
  static constexpr bool kMaximises = AnyScore<State>;
  static constexpr bool kHasTotal = OwnCost<State> || OwnScore<State>;
  static constexpr bool kHasStep = MoveCost<State> || MoveScore<State>;

  static auto Signed(auto figure) { return kMaximises ? -Widen(figure) : Widen(figure); }

  // Of the position, or 0 if only moves have one.
  static auto Total([[maybe_unused]] State& state) {
    if constexpr (OwnScore<State>) {
      return Signed(state.Score());
    } else if constexpr (OwnCost<State>) {
      return Signed(state.Cost());
    } else {
      return int64_t{0};
    }
  }

  // What the move adds.
  static auto Step([[maybe_unused]] State& state, [[maybe_unused]] const auto& move) {
    if constexpr (MoveScore<State>) {
      return Signed(state.Score(move));
    } else if constexpr (MoveCost<State>) {
      return Signed(state.Cost(move));
    } else {
      return int64_t{1};
    }
  }
};

// Assignment keeps a state's buffers, but one with a reference in it has none.
template <typename State>
void Overwrite(std::optional<State>& target, const State& source) {
  if constexpr (std::is_copy_assignable_v<State>) {
    target = source;
  } else {
    target.emplace(source);
  }
}

}  // namespace shunt::search::internal
