// What IDA* requires of a problem's type, in the manner of ../fit.h.

#pragma once

#include <type_traits>

#include "../moves/fit.h"

namespace shunt::search::internal {

template <typename State>
auto CheckForIda() {
  if constexpr (std::is_void_v<decltype(CheckTree<State>())>) {
    return;
  } else if constexpr (!HasUndo<State>) {
    static_assert(kNever<State>, "IDA* needs a public Undo(const Move&)");
  } else if constexpr (!OwnIsGoal<State>) {
    static_assert(kNever<State>, "IDA* needs a public bool IsGoal()");
  } else if constexpr (AnyScore<State>) {
    static_assert(kNever<State>, "IDA* minimises a Cost, and cannot use a Score");
  } else if constexpr (OwnCost<State> && !MoveCost<State>) {
    static_assert(kNever<State>, "IDA* needs Cost(move), and not only Cost()");
  } else if constexpr (!HasSetBound<State> && NamesSetBound<State>) {
    static_assert(kNever<State>, "SetBound must be public, and take a cost and return bool");
  } else if constexpr (!HasSetBound<State> && MisspellsSetBound<State>) {
    static_assert(kNever<State>, "a member in lower case would be ignored: spell it SetBound");
  } else if constexpr (HasSetBound<State> && !(Word<CostType<State>> && Word<BoundType<State>>)) {
    static_assert(kNever<State>, "SetBound needs a Cost and a Bound that are integers");
  } else {
    return true;
  }
}

}  // namespace shunt::search::internal
