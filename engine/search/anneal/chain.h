// The annealer's inner loop, which tries changes to one state and remembers the best.

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "../audit.h"
#include "../budget.h"
#include "../copies.h"
#include "../objective.h"
#include "../random.h"
#include "../result.h"
#include "fit.h"
#include "schedule.h"

namespace shunt::search::internal {

// The annealer has no use for a Bound, so the type of a Bound does not affect its arithmetic.
template <typename State>
using AnnealObjective = Objective<State, Wide<CostType<State>, ScoreType<State>>>;

struct NoTally {
  static void NoteTry() {}
  static void NoteChange(double /*rise*/) {}
};

// One thread's Markov chain.
//
// Invariant: `best_cost_` is the least cost that it has had, and that state is in `best_`, or else
// is the present one. So a copy is made only on the way up from a record, not at each step down.
template <typename State>
class alignas(64) Chain {
 public:
  using Costs = AnnealObjective<State>;
  using Value = typename Costs::Value;

  // The cost is kept by adding up the moves, unless the state makes its own changes.
  // `whole` is the budget of the whole search, and `on_record` is called soon after a new best
  // cost.
  Chain(const State& start, uint64_t seed, const Budget& whole,
        std::function<void(Chain&)> on_record)
      : whole_(whole),
        on_record_(std::move(on_record)),
        state_(start),
        random_(seed),
        cost_(HasPropose<State> ? Costs::TotalOfStart(*state_) : Costs::Total(*state_)),
        best_cost_(cost_) {
    // To a tree search a goal is any complete answer, such as one that is brought to be polished.
    if constexpr (HasForEachMove<State>) seeks_goal_ = !AtGoal();
  }

  [[nodiscard]] Value cost() const { return cost_; }
  [[nodiscard]] Value best_cost() const { return best_cost_; }
  [[nodiscard]] int64_t accepted() const { return accepted_; }
  [[nodiscard]] const std::vector<MoveCounts>& kinds() const { return kinds_; }
  State& state() { return *state_; }
  State& best() { return unsaved_ ? *state_ : *best_; }

  [[nodiscard]] bool seeks_goal() const { return OwnIsGoal<State> && seeks_goal_; }
  [[nodiscard]] bool AtGoal() {
    if constexpr (OwnIsGoal<State>) return seeks_goal_ && state_->IsGoal();
    return false;
  }

  // Goes on from another state, which may be its own best.
  void MoveTo(const State& other) {
    if (&other == &*state_) return;
    Save();
    Overwrite(state_, other);
    Arrive(Costs::Total(*state_));
  }

  // Tries changes until the budget ends or a goal is reached. `temperature` is called with the part
  // that is spent, and `tally` is told of each try and each change.
  template <typename Tally = NoTally>
  [[gnu::flatten]] void Run(Budget& budget, const std::function<double(double)>& temperature,
                            Tally&& tally = {}) {
    const auto& exponentials = Exponentials();
    Meter meter(budget);
    Random random = random_;  // A local can stay in a register.
    for (bool going = !AtGoal(); going;) {
      meter.Settle();
      const double now = temperature(budget.FractionSpent());
      if constexpr (ProposesByProgress<State>) progress_ = whole_.FractionSpent();
      const Value record = best_cost_;
      const auto draw_allowance = [&] { return now * random.Pick(exponentials); };
      for (int64_t left = StepsPerTemperature(budget, meter); left > 0 && going; --left)
        going = meter.Step() && !(Try(random, draw_allowance, tally) && AtGoal());
      if (best_cost_ < record) on_record_(*this);
    }
    random_ = random;
  }

 private:
  static constexpr int kPatience = 16;

  MoveCounts& CountsOf(const auto& move) {
    constexpr size_t kMostKinds = 1000;
    const auto kind = static_cast<size_t>(state_->KindOf(move));
    if (kind >= kinds_.size()) [[unlikely]] {
      Require(kind < kMostKinds, "KindOf(move) must be from 0 to 999");
      kinds_.resize(kind + 1);
    }
    return kinds_[kind];
  }

  // These two try one change, and return whether the state may have changed.
  bool Try(Random& random, auto draw_allowance, auto& tally) requires HasPropose<State> {
    tally.NoteTry();
    const std::optional<typename State::Move> move = Proposal(*state_, random, progress_);
    if (!move) return false;
    if constexpr (HasKindOf<State>) ++CountsOf(*move).tried;
    const Value rise = Costs::Step(*state_, *move);
    if (rise > 0) {
      if (static_cast<double>(rise) > draw_allowance()) return false;
      Save();
    }
    if constexpr (HasKindOf<State>) ++CountsOf(*move).accepted;
    tally.NoteChange(static_cast<double>(rise));
    if (audits_.IsDue()) [[unlikely]] {
      ApplyAndAudit(*move, rise);
    } else {
      state_->Apply(*move);
    }
    ++accepted_;
    Arrive(Sum(cost_, rise));
    return true;
  }

  bool Try(Random& random, auto draw_allowance, auto& tally) requires(!HasPropose<State>) {
    tally.NoteTry();
    // TryChange gives no warning of a rise, so from a record it only climbs, until that stalls.
    if (unsaved_ && ++tries_since_record_ > kPatience) Save();
    const double allowance = unsaved_ ? 0 : draw_allowance();
    state_->TryChange(random, allowance);
    const Value cost = Costs::Total(*state_);
    if (kAudits && cost > cost_) AuditRise(cost, allowance);
    if (IsFinite(cost)) tally.NoteChange(static_cast<double>(cost) - static_cast<double>(cost_));
    accepted_ += cost != cost_ ? 1 : 0;
    Arrive(cost);
    return true;
  }

  [[gnu::noinline]] void ApplyAndAudit(const auto& move, Value rise) {
    const Value before = Costs::Total(*state_);
    state_->Apply(move);
    const Value after = Costs::Total(*state_);
    scale_ = std::max(scale_, std::abs(before));
    Require(!Costs::Differ(Sum(before, rise), after, scale_), kStepRule);
  }

  void AuditRise(Value cost, double allowance) {
    using Real = Objective<State, double>;
    const auto before = static_cast<double>(cost_);
    scale_ = std::max(scale_, std::abs(cost_));
    Require(
        !Real::Exceeds(static_cast<double>(cost), before + allowance, static_cast<double>(scale_)),
        "TryChange must not keep a change that is worse by more than its allowance");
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

  const Budget& whole_;
  std::function<void(Chain&)> on_record_;
  double progress_ = 0;
  std::vector<MoveCounts> kinds_;
  std::optional<State> state_;
  std::optional<State> best_;
  Random random_;
  Value cost_;
  Value best_cost_;
  bool unsaved_ = true;
  int tries_since_record_ = 0;
  int64_t accepted_ = 0;
  bool seeks_goal_ = true;
  AuditSchedule audits_;
  Value scale_ = 0;  // The largest cost that was audited, which tells how much rounding to expect.
};

}  // namespace shunt::search::internal
