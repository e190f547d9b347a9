// What every search requires of a problem's type. A check stops the compiler at the first thing
// that is wrong, with one sentence. It then returns void, and the search itself is not compiled, so
// that no other errors bury that sentence.

#pragma once

#include <concepts>
#include <type_traits>

#include "members.h"

namespace shunt::search::internal {

template <typename State>
inline constexpr bool kNever = false;

template <typename State>
concept HasObjective = AnyCost<State> || AnyScore<State>;

template <typename State>
auto CheckGoal() {
  if constexpr (!WellFormedIsGoal<State>) {
    static_assert(kNever<State>,
                  "IsGoal must be a public function of nothing or of a Move that returns bool");
  } else if constexpr (!AnyIsGoal<State> && MisspellsIsGoal<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it IsGoal");
  } else {
    return true;
  }
}

template <typename State>
auto CheckObjective() {
  if constexpr (!std::copy_constructible<State>) {
    static_assert(kNever<State>, "a problem must have a public copy constructor");
  } else if constexpr (!WellFormedCost<State>) {
    static_assert(kNever<State>,
                  "Cost must be a public function of nothing or of a Move that returns a number");
  } else if constexpr (!WellFormedScore<State>) {
    static_assert(kNever<State>,
                  "Score must be a public function of nothing or of a Move that returns a number");
  } else if constexpr (!HasObjective<State> && MisspellsCost<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it Cost");
  } else if constexpr (!HasObjective<State> && MisspellsScore<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it Score");
  } else if constexpr (AnyCost<State> && AnyScore<State>) {
    static_assert(kNever<State>, "give either Cost or Score, not both");
  } else {
    return CheckGoal<State>();
  }
}

// Whether a check passed, given the type that it returned.
template <typename Verdict>
inline constexpr bool kPassed = !std::is_void_v<Verdict>;

}  // namespace shunt::search::internal
