// A child that may get a place in a layer.

#pragma once

#include <cstddef>
#include <cstdint>

#include "../budget.h"
#include "../members.h"
#include "../moves/child.h"
#include "../positions/way.h"

namespace shunt::search::internal {

template <typename State>
struct Candidate : Way<State> {
  using Value = typename Child<State>::Value;

  void Discard() { parent = kNoWay; }
  [[nodiscard]] bool is_discarded() const { return parent == kNoWay; }

  [[nodiscard]] Value bound() const {
    if constexpr (AnyBound<State>) {
      return least_answer;
    } else {
      return this->total;
    }
  }

  uint32_t parent;
  typename State::Move move;
  typename Child<State>::Rank rank;
  [[no_unique_address]] Optional<AnyBound<State>, Value> least_answer;
  [[no_unique_address]] Optional<AnyLikeness<State>, uint64_t> likeness;
};

// A poor Hash or several resources make filing candidates take quadratic time, so a loop that has
// filed `count` of them looks at the clock now and then.
inline bool IsTooLate(size_t count, Budget& budget) {
  return count % 256 == 0 && budget.Interrupted();
}

}  // namespace shunt::search::internal
