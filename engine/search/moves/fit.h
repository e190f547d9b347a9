// What the searches of a tree of moves require of a problem's type, in the manner of ../fit.h.

#pragma once

#include <concepts>

#include "../fit.h"

namespace shunt::search::internal {

template <typename State>
auto CheckTree() {
  SHUNT_NEED(HasMove<State>, "a problem needs a public type called Move")
  SHUNT_NEED(std::semiregular<typename State::Move>,
             "Move needs a default constructor, and must be assignable")
  SHUNT_NEED(HasForEachMove<State>, "a problem needs a public ForEachMove(auto visit)")
  SHUNT_NEED(HasApply<State>, "a problem needs a public Apply(const Move&)")
  SHUNT_MAY_HAVE(Undo, HasUndo, "public, and take a const Move&")
  SHUNT_MAY_HAVE_FIGURE(Bound, "a number", false)
  SHUNT_MAY_HAVE_FIGURE(Hash, "an integer", false)
  SHUNT_MAY_HAVE(Key, HasKey, "public, and return a value that has == and is not a view")
  SHUNT_MAY_HAVE(UsedResources, HasResources, "public, and return a number or a std::array of them")
  SHUNT_NEED(!HasResources<State> || (HasKey<State> && AnyHash<State>),
             "UsedResources needs a Key and a Hash that leave the resources out")
  return CheckObjective<State>();
}

// Checks a type for the beam and A*, which put positions in order.
template <typename State>
auto CheckGuidedTree() {
  SHUNT_MAY_HAVE_FIGURE(Estimate, "a number", false)
  SHUNT_MAY_HAVE_FIGURE(Rank, "a number", false)
  SHUNT_MAY_HAVE_FIGURE(Likeness, "an integer", false)
  SHUNT_MAY_HAVE(HeapBytes, OwnHeapBytes, "a public function of nothing that returns an integer")
  // The searches ignore a Turns() that takes no move, such as the number of turns so far.
  SHUNT_NEED(WellFormedTurns<State>,
             "Turns must be a public function of a Move that returns an integer")
  SHUNT_NEED(
      MoveTurns<State> || !requires(State & state) { state.turns(SampleMove<State>()); },
      "a member in lower case would be ignored: spell it Turns")
  return CheckTree<State>();
}

}  // namespace shunt::search::internal
