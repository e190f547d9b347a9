// Finds out which members a problem's type has. docs/library.md says what each of them means.

#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <ranges>
#include <type_traits>
#include <utility>

#include "numbers.h"

namespace shunt::search::internal {

// A class that inherits a name from two bases cannot use it, whatever its access. That is the only
// way to see a private member, and it is closed to a `final` class.
struct Decoys {
  void Cost(), Score(), Estimate(), Rank(), Bound(), IsGoal(), Hash(), HeapBytes(), Key(), Undo(),
      SetBound(), Propose(), TryChange(), KindOf(), UsedResources(), Likeness(), Turns();
};
template <typename State>
struct WithDecoys : State, Decoys {};
template <typename State>
concept Inheritable = std::is_class_v<State> && !std::is_final_v<State>;

template <typename State>
using MoveOf = const typename State::Move&;

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.

// Defines `NamesCost<State>`, which holds if there is any function or datum called Cost, and
// `MisspellsCost<State>`, which holds if there is a function with one of the other spellings.
#define SHUNT_CALLS(name) (requires { state.name(); } || requires { state.name(0); } ||           \
    requires { state.name(std::declval<MoveOf<State>>()); } ||                                    \
    requires { requires std::is_member_function_pointer_v<decltype(&State::name)>; })
#define SHUNT_NAME(Name, snake_case, camel_case)                                                  \
  template <typename State>                                                                       \
  concept Names##Name = !requires { typename State::Name; } &&                                    \
      (requires { &State::Name; } ||                                                              \
       (Inheritable<State> && !requires { &WithDecoys<State>::Name; }));                          \
  template <typename State>                                                                       \
  concept Misspells##Name = requires(State& state) {                                              \
    requires SHUNT_CALLS(snake_case) || SHUNT_CALLS(camel_case);                                  \
  };

// A figure is a member that describes a position. `OwnCost<State>` holds if the position can give
// its own, as Cost(), and `MoveCost<State>` if its parent can, as Cost(move). `WellFormedCost` holds
// unless some member of that name is of no use to the searches.
#define SHUNT_FIGURE(Name, snake_case, camel_case, Kind)                                          \
  SHUNT_NAME(Name, snake_case, camel_case)                                                        \
  template <typename State>                                                                       \
  concept Own##Name = requires(State& state) { { state.Name() } -> Kind; };                       \
  template <typename State>                                                                       \
  concept Move##Name = requires(State& state, MoveOf<State> move) {                               \
    { state.Name(move) } -> Kind;                                                                 \
  };                                                                                              \
  template <typename State>                                                                       \
  concept Any##Name = Own##Name<State> || Move##Name<State>;                                      \
  template <typename State>                                                                       \
  concept WellFormed##Name = (Any##Name<State> || !Names##Name<State>) &&                         \
      (Own##Name<State> || !requires(State& state) { state.Name(); }) &&                          \
      (Move##Name<State> || !requires(State& state) { state.Name(std::declval<MoveOf<State>>()); });

// A figure that is a number also has `CostType<State>`, which can hold both of its forms.
#define SHUNT_NUMBER(Name, lower_case)                                                            \
  SHUNT_FIGURE(Name, lower_case, lower_case, Number)                                              \
  template <typename State>                                                                       \
  auto SampleOf##Name([[maybe_unused]] State& state, [[maybe_unused]] const auto& move) {         \
    if constexpr (Own##Name<State> && Move##Name<State>) return state.Name() + state.Name(move);  \
    else if constexpr (Move##Name<State>) return state.Name(move);                                \
    else if constexpr (Own##Name<State>) return state.Name();                                     \
    else return 0;                                                                                \
  }                                                                                               \
  template <typename State>                                                                       \
  using Name##Type = decltype(SampleOf##Name(std::declval<State&>(), SampleMove<State>()));

// NOLINTEND(bugprone-macro-parentheses)

// These two are never called. They give a type where a state may have no Move.
template <typename State> MoveOf<State> SampleMove();
template <typename State> int SampleMove() requires(!requires { typename State::Move; });

template <typename T> concept Truth = std::same_as<std::remove_cvref_t<T>, bool>;
template <typename T> concept Word = Number<T> && std::integral<std::remove_cvref_t<T>>;
template <typename T> inline constexpr bool kIsArrayOfNumbers = false;
template <Number T, size_t kSize> inline constexpr bool kIsArrayOfNumbers<std::array<T, kSize>> = true;
template <typename T> concept Amounts = Number<T> || kIsArrayOfNumbers<std::remove_cvref_t<T>>;

SHUNT_NUMBER(Cost, cost)
SHUNT_NUMBER(Score, score)
SHUNT_NUMBER(Estimate, estimate)
SHUNT_NUMBER(Rank, rank)
SHUNT_NUMBER(Bound, bound)
SHUNT_FIGURE(IsGoal, is_goal, isGoal, Truth)
SHUNT_FIGURE(Hash, hash, hash, Word)
SHUNT_FIGURE(HeapBytes, heap_bytes, heapBytes, Word)
SHUNT_FIGURE(Likeness, likeness, likeness, Word)
SHUNT_FIGURE(Turns, turns, turns, Word)
SHUNT_NAME(UsedResources, used_resources, usedResources)
SHUNT_NAME(KindOf, kind_of, kindOf)
SHUNT_NAME(Key, key, key)
SHUNT_NAME(Undo, undo, undo)
SHUNT_NAME(SetBound, set_bound, setBound)
SHUNT_NAME(Propose, propose, propose)
SHUNT_NAME(TryChange, try_change, tryChange)

#undef SHUNT_NUMBER
#undef SHUNT_FIGURE
#undef SHUNT_NAME
#undef SHUNT_CALLS

template <typename State>
struct Visitor {
  void operator()(MoveOf<State> /*move*/) const {}
};

template <typename State>
concept HasMove = requires { typename State::Move; };
template <typename State>
concept HasForEachMove = requires(State& state, Visitor<State> visit) { state.ForEachMove(visit); };
template <typename State>
concept HasApply = requires(State& state, MoveOf<State> move) { state.Apply(move); };
template <typename State>
concept HasUndo = requires(State& state, MoveOf<State> move) { state.Undo(move); };
template <typename State>
concept HasResources = requires(State& state) { { state.UsedResources() } -> Amounts; };
template <typename State>
concept HasSetBound = requires(State& state) { { state.SetBound(0) } -> Truth; };

template <typename State>
using KeyType = std::remove_cvref_t<decltype(std::declval<State&>().Key())>;

// A key outlives its position, so it may not be a view into it.
template <typename State>
concept HasKey = std::regular<KeyType<State>> && !std::ranges::borrowed_range<KeyType<State>>;

// The operator is named, so that a state which merely converts to a number does not count.
template <typename State>
concept HasEquality = requires(const State& a, const State& b) { { a == b } -> Truth; } &&
    (requires(const State& state) { state.operator==(state); } ||
     requires(const State& state) { operator==(state, state); });

// Whether two positions can be shown to be the same.
template <typename State>
concept Identifiable = HasKey<State> || HasEquality<State>;
// clang-format on

// A field that only some problems need. With [[no_unique_address]] it costs the others nothing.
template <typename T>
struct Absent {};
template <bool kIsWanted, typename T>
using Optional = std::conditional_t<kIsWanted, T, Absent<T>>;

}  // namespace shunt::search::internal
