// What every search requires of a problem's type. A check stops the compiler at the first thing
// that is wrong, with one sentence. It then returns void, and the search itself is not compiled, so
// that no other errors bury that sentence.

#pragma once

#include <concepts>
#include <type_traits>

#include "members.h"

// A check is a chain of these macros, which ends with the statement for a type that fits. No macro
// uses another, since the compiler would quote each in the error.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and texts.
#define SHUNT_NEED(is_met, error)        \
  if constexpr (!(is_met)) {             \
    static_assert(kNever<State>, error); \
  } else

// Runs another check first, which has its own errors.
#define SHUNT_AFTER(Check)                            \
  if constexpr (!kPassed<decltype(Check<State>())>) { \
  } else

// An optional member must not be ignored in silence, whether for its form or for its spelling.
#define SHUNT_MAY_HAVE(Name, Has, form)                                                       \
  if constexpr (!Has<State> && Names##Name<State>) {                                          \
    static_assert(kNever<State>, #Name " must be " form);                                     \
  } else if constexpr (!Has<State> && Misspells##Name<State>) {                               \
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it " #Name); \
  } else

// Checks an optional figure, such as Cost, in the same way. If the type `has_alternative`, such as
// a Score, the other spellings of the name are free for other uses.
#define SHUNT_MAY_HAVE_FIGURE(Name, result, has_alternative)                                  \
  if constexpr (!WellFormed##Name<State>) {                                                   \
    static_assert(kNever<State>, #Name                                                        \
                  " must be a public function of nothing or of a Move that returns " result); \
  } else if constexpr (!Any##Name<State> && !(has_alternative) && Misspells##Name<State>) {   \
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it " #Name); \
  } else
// NOLINTEND(bugprone-macro-parentheses)

namespace shunt::search::internal {

template <typename State>
inline constexpr bool kNever = false;

// Whether a check passed, given the type that it returned.
template <typename Verdict>
inline constexpr bool kPassed = !std::is_void_v<Verdict>;

template <typename State>
auto CheckGoal() {
  SHUNT_MAY_HAVE_FIGURE(IsGoal, "bool", false)
  return true;
}

template <typename State>
auto CheckObjective() {
  SHUNT_NEED(std::copy_constructible<State>, "a problem must have a public copy constructor")
  SHUNT_NEED(!AnyCost<State> || !AnyScore<State>, "give either Cost or Score, not both")
  SHUNT_MAY_HAVE_FIGURE(Cost, "a number", NamesScore<State> || AnyScore<State>)
  SHUNT_MAY_HAVE_FIGURE(Score, "a number", AnyCost<State>)
  return CheckGoal<State>();
}

}  // namespace shunt::search::internal
