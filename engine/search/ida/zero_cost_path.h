// Keeps IDA* out of cycles of moves that cost nothing.

#pragma once

#include <cstddef>
#include <vector>

#include "../objective.h"
#include "../positions/identity.h"

namespace shunt::search::internal {

// The positions on IDA*'s path that were left by a move that cost nothing. No limit on cost would
// end a walk round a cycle of such moves, so a walk that comes back to one of them stops there.
template <typename State>
class ZeroCostPath {
 public:
  using Value = typename Objective<State>::Value;

  static constexpr bool kIsPossible = Identifiable<State> && MoveCost<State>;

  void Clear() { positions_.clear(); }
  [[gnu::noinline]] void Push(State& state, Value cost) {
    positions_.push_back({cost, Identity<State>(state), Resources<State>(state)});
  }
  void Pop() { positions_.pop_back(); }

  [[gnu::noinline]] bool Holds([[maybe_unused]] State& state, [[maybe_unused]] Value cost) const {
    if constexpr (kIsPossible) {
      for (size_t place = positions_.size(); place > 0; --place) {
        const Position& left = positions_[place - 1];
        if (left.cost != cost) break;
        if (left.used.AreWithin(Resources<State>(state)) && left.identity.Matches(state))
          return true;
      }
    }
    return false;
  }

 private:
  struct Position {
    Value cost;
    Identity<State> identity;
    Resources<State> used;
  };

  std::vector<Position> positions_;
};

}  // namespace shunt::search::internal
