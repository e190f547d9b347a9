// What every strategy of the two games takes and returns: a plan and a lower bound.

#pragma once

#include <iterator>
#include <optional>
#include <utility>
#include <vector>

namespace shunt {

// What a search for the fewest moves came to.
template <typename Move>
struct Outcome {
  std::optional<std::vector<Move>> plan;
  int lower_bound = 0;             // Proved: no answer has fewer moves.
  bool unsolvable = false;         // Proved: there is no answer.
  const char* obstacle = nullptr;  // Why there is no plan, if more time would not help.

  // Keeps the shorter plan.
  void Offer(std::optional<std::vector<Move>> other) {
    if (other && (!plan || other->size() < plan->size())) plan = std::move(other);
  }

  [[nodiscard]] bool settled() const {
    return unsolvable || (plan && std::ssize(*plan) == lower_bound);
  }
};

}  // namespace shunt
