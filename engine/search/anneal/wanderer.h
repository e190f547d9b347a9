#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "../random.h"
#include "../state.h"

namespace shunt::search::internal {

// A random walk that remembers its way from the start, without the loops.
template <BeamState State>
class Wanderer {
 public:
  using Move = typename State::Move;

  explicit Wanderer(State start) : state_(std::move(start)) { Arrive(); }

  void TryChange(Random& random, double allowance) {
    offered_.clear();
    state_.ForEachMove([this](const Move& move) { offered_.push_back(move); });
    // Going back is a choice too, since a puzzle need not offer the reverse of its last move.
    const size_t choice = random.Below(offered_.size() + 1);
    const double most = static_cast<double>(state_.Estimate()) + allowance;
    if (choice < offered_.size()) {
      state_.Apply(offered_[choice]);
      if (state_.Estimate() > most) return state_.Undo(offered_[choice]);
      path_.push_back(offered_[choice]);
      Arrive();
    } else if (!path_.empty()) {
      state_.Undo(path_.back());
      const bool accepted = state_.Estimate() <= most;
      state_.Apply(path_.back());
      if (accepted) GoBackTo(path_.size() - 1);
    }
  }

  bool IsGoal() { return state_.IsGoal(); }
  std::vector<Move> TakePath() { return std::move(path_); }

 private:
  void Arrive() {
    const auto [seen, is_new] = depths_.try_emplace(state_.Hash(), path_.size());
    if (is_new) return;
    state_.Undo(path_.back());
    path_.pop_back();
    GoBackTo(seen->second);
  }

  void GoBackTo(size_t depth) {
    for (; path_.size() > depth; path_.pop_back()) {
      depths_.erase(state_.Hash());
      state_.Undo(path_.back());
    }
  }

  State state_;
  std::vector<Move> path_;
  std::vector<Move> offered_;
  std::unordered_map<uint64_t, size_t> depths_;  // Of the positions on the path.
};

}  // namespace shunt::search::internal
