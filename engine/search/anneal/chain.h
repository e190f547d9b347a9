#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

#include "../budget.h"
#include "../problem.h"
#include "../random.h"
#include "schedule.h"

namespace shunt::search::internal {

template <typename State>
concept Proposes = requires(State state, Random random) {
  state.Propose(random);
};

template <typename State>
struct AnnealValueOf {
  using Type = decltype(Objective<State>::Total(std::declval<State&>()));
};

template <Proposes State>
struct AnnealValueOf<State> {
  using Type =
      std::common_type_t<decltype(Objective<State>::Total(std::declval<State&>())),
                         decltype(Objective<State>::Step(
                             std::declval<State&>(), std::declval<const typename State::Move&>()))>;
};

// One thread's Markov chain.
//
// Invariant: `best_cost_` is the least cost that it has had, and that state is in `best_`, or else
// is the present one. So a copy is made only on the way up from a record, not at each step down.
template <typename State>
class alignas(64) Chain {
 public:
  using Value = typename AnnealValueOf<State>::Type;

  Chain(const State& start, uint64_t seed)
      : state_(start), random_(seed), cost_(Goal::Total(*state_)), best_cost_(cost_) {}

  [[nodiscard]] Value cost() const { return cost_; }
  [[nodiscard]] Value best_cost() const { return best_cost_; }
  [[nodiscard]] int64_t accepted() const { return accepted_; }
  State& state() { return *state_; }
  State& best() { return unsaved_ ? *state_ : *best_; }

  [[nodiscard]] bool AtGoal() {
    if constexpr (OwnIsGoal<State>) return state_->IsGoal();
    return false;
  }

  // Goes on from another state, which may be its own best.
  void MoveTo(const State& other) {
    if (&other == &*state_) return;
    Save();
    Overwrite(state_, other);
    Arrive(Goal::Total(*state_));
  }

  // Until the budget ends or a goal is reached. `temperature` is called with the part that is
  // spent.
  [[gnu::flatten]] void Run(Budget& budget, auto temperature) {
    const auto& exponentials = Exponentials();
    Meter meter(budget);
    Random random = random_;  // A local can stay in a register.
    for (bool going = !AtGoal(); going;) {
      meter.Settle();
      const double now = temperature(budget.FractionSpent());
      const Value record = best_cost_;
      for (int64_t left = StepsPerTemperature(budget, meter); left > 0 && going; --left) {
        going = meter.Step() &&
                !(Try(random, [&] { return now * random.Pick(exponentials); }) && AtGoal());
      }
      if (best_cost_ < record)
        budget.ReportValue(static_cast<double>(Goal::Signed(best_cost_)), Goal::kMaximises);
    }
    random_ = random;
  }

  // What a random change would add to the cost. The state stays as it is.
  Value SampleChange() {
    if constexpr (Proposes<State>) {
      const std::optional<typename State::Move> move = state_->Propose(random_);
      return move ? Goal::Step(*state_, *move) : 0;
    } else {
      State copy = *state_;
      copy.TryChange(random_, std::numeric_limits<int>::max());
      return Goal::Total(copy) - cost_;
    }
  }

 private:
  using Goal = Objective<State>;

  static constexpr int kPatience = 16;

  // Returns whether the state may have changed.
  bool Try(Random& random, auto draw_allowance) {
    if constexpr (Proposes<State>) {
      const std::optional<typename State::Move> move = state_->Propose(random);
      if (!move) return false;
      const Value rise = Goal::Step(*state_, *move);
      if (rise > 0) {
        if (static_cast<double>(rise) > draw_allowance()) return false;
        Save();
      }
      state_->Apply(*move);
      ++accepted_;
      Arrive(cost_ + rise);
    } else {
      // TryChange gives no warning of a rise, so from a record it only climbs, until that stalls.
      if (unsaved_ && ++tries_since_record_ > kPatience) Save();
      state_->TryChange(random, unsaved_ ? 0 : draw_allowance());
      const Value cost = Goal::Total(*state_);
      accepted_ += cost != cost_ ? 1 : 0;
      Arrive(cost);
    }
    return true;
  }

  void Arrive(Value cost) {
    cost_ = cost;
    if (cost >= best_cost_) return;
    best_cost_ = cost;
    unsaved_ = true;
    tries_since_record_ = 0;
  }

  void Save() {
    if (std::exchange(unsaved_, false)) [[unlikely]] {
      Overwrite(best_, *state_);
    }
  }

  std::optional<State> state_;
  std::optional<State> best_;
  Random random_;
  Value cost_;
  Value best_cost_;
  bool unsaved_ = true;
  int tries_since_record_ = 0;
  int64_t accepted_ = 0;
};

}  // namespace shunt::search::internal
