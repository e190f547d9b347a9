// Keeps IDA* out of cycles of moves that cost nothing.

#pragma once

#include <utility>
#include <vector>

#include "../copies.h"
#include "../objective.h"

namespace shunt::search::internal {

// The positions on IDA*'s path that were left by a move that cost nothing. No limit on cost would
// end a walk round a cycle of such moves, so a walk that comes back to one of them stops there.
template <typename State>
class FreeRun {
 public:
  using Value = typename Objective<State>::Value;

  static constexpr bool kIsPossible = Identifiable<State> && MoveCost<State>;

  void Clear() { positions_.clear(); }
  [[gnu::noinline]] void Push(State& state, Value cost) { positions_.emplace_back(cost, state); }
  void Pop() { positions_.pop_back(); }

  [[gnu::noinline]] bool Holds(State& state, Value cost) const {
    for (auto last = positions_.rbegin(); last != positions_.rend() && last->first == cost;
         ++last) {
      if (last->second.Dominates(state)) return true;
    }
    return false;
  }

 private:
  std::vector<std::pair<Value, Identity<State>>> positions_;  // Each with its cost so far.
};

}  // namespace shunt::search::internal
