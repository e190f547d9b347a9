#include "engine/straightline/planner.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

#include "engine/straightline/flow_bound.h"
#include "engine/straightline/goal_field.h"
#include "engine/straightline/idle_board.h"
#include "engine/straightline/target.h"

namespace shunt::straightline {
namespace {

constexpr size_t kMaxTargets = 8;
constexpr size_t kTargetBytes = size_t{64} << 20;
constexpr Price kMeanPrice = 32;
// The part of a slot's price that follows scarcity. The rest keeps every swap from being free.
constexpr double kScarcityShare = 0.75;
// Most deadlines are loose, and fall to a beam this narrow.
constexpr int kScoutWidth = 2;
constexpr TurnBeamOptions kGreedy{.width = 1, .branch = 1};

// The goals that might be met at one deadline.
class Contest {
 public:
  Contest(const Board& board, const Script& script, int deadline, search::Budget& budget)
      : board_(board),
        script_(script),
        deadline_(deadline),
        budget_(budget),
        idle_(board, script.grid()) {
    idle_.SetDeadline(script, deadline);
    for (const Goal goal : idle_.goals()) {
      if (!Pay()) break;
      field_.Aim(script, idle_, goal, deadline);
      if (field_.slack() >= 0) hopefuls_.push_back({goal, field_.slack()});
    }
    std::ranges::stable_sort(hopefuls_, std::greater(), &Hopeful::slack);
  }

  // Whether it has been proved that no win comes at this deadline.
  [[nodiscard]] bool refuted() const { return !cut_short_ && hopefuls_.empty(); }

  std::optional<Plan> TryGreedily(size_t goals) {
    const std::vector<Price> prices(deadline_, kMeanPrice);
    for (size_t index = 0; index < std::min(goals, hopefuls_.size()) && Pay(); ++index) {
      const Target target(script_, hopefuls_[index].goal, prices);
      if (auto plan = SearchByTurns(board_, script_, {&target, 1}, kGreedy, budget_)) return plan;
    }
    return std::nullopt;
  }

  std::optional<Plan> TryBeam(const TurnBeamOptions& options) {
    if (!AddTarget()) return std::nullopt;
    if (options.width > kScoutWidth) {
      const TurnBeamOptions scout{kScoutWidth, options.branch};
      if (auto plan = SearchByTurns(board_, script_, targets_, scout, budget_)) return plan;
    }
    const size_t room = kTargetBytes / Target::BytesFor(script_.grid(), deadline_);
    while (targets_.size() < std::min(kMaxTargets, room) && AddTarget()) {
    }
    return SearchByTurns(board_, script_, targets_, options, budget_);
  }

 private:
  struct Hopeful {
    Goal goal;
    int slack;
  };

  bool Pay() {
    cut_short_ = budget_.Exhausted();
    if (!cut_short_) budget_.Spend(1);
    return !cut_short_;
  }

  // Takes the next hopeful that the flow bound does not refute, dropping those that it does.
  bool AddTarget() {
    while (targets_.size() < hopefuls_.size() && Pay()) {
      const auto next = hopefuls_.begin() + std::ssize(targets_);
      field_.Aim(script_, idle_, next->goal, deadline_);
      const Demand demand = field_.AsDemand(script_, idle_);
      if (!flow_.Refutes(demand, field_.field(), proof_, budget_)) {
        targets_.emplace_back(script_, next->goal, PriceSlots(demand));
        return true;
      }
      hopefuls_.erase(next);
    }
    return false;
  }

  std::vector<Price> PriceSlots(const Demand& demand) {
    const std::span<const Price> scarcity = flow_.Scarcity(demand, field_.field(), proof_, budget_);
    const double mean = std::accumulate(scarcity.begin(), scarcity.end(), 0.0) / deadline_;
    std::vector<Price> prices;
    for (const Price slot : scarcity) {
      const double weight = 1 - kScarcityShare + kScarcityShare * slot / mean;
      prices.push_back(static_cast<Price>(std::min(std::round(kMeanPrice * weight), 1000.0)));
    }
    return prices;
  }

  const Board& board_;
  const Script& script_;
  int deadline_;
  search::Budget& budget_;
  bool cut_short_ = false;
  IdleBoard idle_;
  GoalField field_;
  FlowBound flow_;
  PriceField proof_;
  std::vector<Hopeful> hopefuls_;  // The most slack first. The first ones are `targets_`.
  std::vector<Target> targets_;
};

// Raises the deadline until `attempt` wins. It is told of its failures so far, which also hasten
// the deadline, so that a long game does not take hundreds of attempts.
Outcome Ascend(const Board& board, Script& script, Outcome known, search::Budget& budget,
               auto attempt) {
  known.lower_bound = std::max(known.lower_bound, 1);
  known.unsolvable = !IdleBoard(board, script.grid()).can_be_won();
  int failures = 0;
  int deadline = known.lower_bound;
  for (; !known.unsolvable && deadline <= kMaxDeadline && !budget.Exhausted();
       deadline += 1 + failures / 3) {
    if (!script.Reach(deadline)) {
      known.unsolvable = deadline == known.lower_bound;
      break;
    }
    Contest contest(board, script, deadline, budget);
    known.plan = attempt(contest, failures);
    if (known.plan) break;
    if (!contest.refuted()) {
      ++failures;
    } else if (deadline == known.lower_bound) {
      ++known.lower_bound;
    }
  }
  return known;
}

}  // namespace

Outcome PlanGreedily(const Board& board, Script& script, search::Budget& budget) {
  return Ascend(board, script, {}, budget, [](Contest& contest, int failures) {
    return contest.TryGreedily(1 + failures / 3);
  });
}

Outcome PlanByBeam(const Board& board, Script& script, Outcome known,
                   const TurnBeamOptions& options, search::Budget& budget) {
  if (!known.plan) {
    known = Ascend(board, script, std::move(known), budget,
                   [&](Contest& contest, int /*failures*/) { return contest.TryBeam(options); });
    if (!known.plan) return known;
  }
  // The shortest deadline that is not refuted, among those tried.
  int open = static_cast<int>(known.plan->size());
  script.Reach(open);
  for (int deadline = open - 1; deadline >= std::max(known.lower_bound, 1); --deadline) {
    if (budget.Exhausted()) return known;
    Contest contest(board, script, deadline, budget);
    if (std::optional<Plan> plan = contest.TryBeam(options)) {
      deadline = static_cast<int>(plan->size());
      known.plan = std::move(plan);
    }
    if (!contest.refuted()) open = deadline;
  }
  known.lower_bound = open;
  return known;
}

}  // namespace shunt::straightline
