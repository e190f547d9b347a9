// Rations the flow bound within a depth-first search, and keeps what it has learnt.
//
// One use costs as much as hundreds of positions, so it is made only after that many have been
// searched. A refutation leaves a field, which holds for every position of the colour, and so
// prunes the refuted one's like for a few additions, as a learnt clause does in a SAT solver.

#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/straightline/bounds/flow_bound.h"
#include "engine/straightline/model/idle_board.h"

namespace shunt::straightline {

class FlowPruner {
 public:
  // `interval` is the positions to search between two uses, for each slot of the subgoal.
  FlowPruner(double interval, double warm_up) : interval_(interval), warm_up_(warm_up) {}

  // Counts a position, and returns the number before it.
  int64_t Tick() { return positions_++; }

  // Whether a position of so many slots, whose search began at that count, has earned a use.
  [[nodiscard]] bool IsDue(int64_t since, int slots) const {
    return static_cast<double>(positions_) >= warm_up_ &&
           static_cast<double>(positions_ - std::max(since, last_use_)) >= interval_ * slots;
  }

  // As FlowBound::Refutes, for a position on the way to `goal`.
  bool Refutes(Goal goal, const Subgoal& subgoal, const PriceField& estimate,
               search::Budget& budget) {
    last_use_ = positions_;
    ++uses_;
    if (std::exchange(goal_, goal) != goal) proofs_.clear();
    return bound_.Refutes(subgoal, estimate, last_proof_, budget);
  }

  // Keeps the field of the last refutation, in place of the oldest if there are too many.
  void KeepProof() {
    if (proofs_.size() < kProofsKept) proofs_.emplace_back();
    std::swap(proofs_.back(), last_proof_);
    std::rotate(proofs_.begin(), proofs_.end() - 1, proofs_.end());
  }

  [[nodiscard]] int64_t uses() const { return uses_; }
  // Whether the two below concern this goal.
  [[nodiscard]] bool Knows(Goal goal) const { return goal_ == goal; }
  [[nodiscard]] std::span<const PriceField> proofs() const { return proofs_; }  // Newest first.
  [[nodiscard]] const FlowBound& bound() const { return bound_; }

 private:
  static constexpr size_t kProofsKept = 16;

  double interval_;
  double warm_up_;
  int64_t positions_ = 0;
  int64_t last_use_ = 0;  // In positions.
  int64_t uses_ = 0;
  FlowBound bound_;
  std::optional<Goal> goal_;
  std::vector<PriceField> proofs_;
  PriceField last_proof_;
};

}  // namespace shunt::straightline
