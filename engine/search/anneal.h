// Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983), paced by a budget.
//
// The annealer draws how much worse a change may be *before* the change is made. That is the same
// rule as accepting it afterwards by chance, but lets a state abandon a hopeless change half-way.
//
//   void TryChange(Random&, double allowance);  Makes a random change, and keeps it only if the
//                                               cost rises by at most `allowance`.
//   bool IsGoal();                              Optional. Ends the run early.
//
// AnnealPath needs none of that. It takes the same type as beam search, which state.h describes.

#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "budget.h"
#include "random.h"
#include "state.h"

namespace shunt::search {

template <typename State>
concept HasTryChange = requires(State state, Random random) {
  state.TryChange(random, 0.0);
};

struct AnnealOptions {
  // The temperature falls geometrically from one to the other as the budget is spent.
  double hot = 10;
  double cold = 0.1;
  int changes_per_step = 1;  // For changes too cheap to count as a unit of work each.

  // `progress` runs from 0 to 1. A search that anneals in many short runs sets each from this.
  [[nodiscard]] double TemperatureAt(double progress) const {
    return hot * std::pow(cold / hot, progress);
  }
};

// Runs until the budget ends. With no limit it stays hot until it is cancelled or reaches a goal.
template <HasTryChange State>
void Anneal(State& state, const AnnealOptions& options, Random& random, Budget& budget) {
  constexpr int kStepsPerTemperature = 64;
  std::array<float, 1024> exponential{};
  for (size_t index = 0; index < exponential.size(); ++index) {
    exponential[index] = -std::log((static_cast<float>(index) + 0.5F) / exponential.size());
  }
  Meter meter(budget);
  while (true) {
    meter.Settle();
    const double temperature = options.TemperatureAt(budget.FractionSpent());
    for (int step = 0; step < kStepsPerTemperature; ++step) {
      if (!meter.Step()) return;
      for (int change = 0; change < options.changes_per_step; ++change) {
        if constexpr (HasIsGoal<State>) {
          if (state.IsGoal()) return;
        }
        state.TryChange(random, temperature * random.Pick(exponential));
      }
    }
  }
}

namespace internal {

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

}  // namespace internal

// Walks from `start` with Estimate() as the cost, and returns its way to the first goal that it
// meets. That is seldom short, and the memory that it takes grows with it.
template <BeamState State>
std::optional<std::vector<typename State::Move>> AnnealPath(State start,
                                                            const AnnealOptions& options,
                                                            Random& random, Budget& budget) {
  internal::Wanderer<State> wanderer(std::move(start));
  Anneal(wanderer, options, random, budget);
  if (!wanderer.IsGoal()) return std::nullopt;
  return wanderer.TakePath();
}

}  // namespace shunt::search
