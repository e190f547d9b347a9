#include "engine/straightline/beam/deadline_beam.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <numeric>
#include <span>
#include <utility>

#include "engine/straightline/bounds/flow_bound.h"
#include "engine/straightline/bounds/goal_field.h"

namespace shunt::straightline {
namespace {

constexpr size_t kMaxTargets = 8;
constexpr size_t kTargetBytes = size_t{64} << 20;
constexpr int kMaxLanes = 4;  // Each may hold a target beyond those wanted.
constexpr Price kMeanPrice = 32;
// The part of a slot's price that follows scarcity. The rest keeps every swap from being free.
constexpr double kScarcityShare = 0.75;
// Most deadlines are loose, and fall to a beam this narrow.
constexpr int kScoutWidth = 2;
constexpr TurnBeamOptions kNarrowest{.width = 1, .branch = 1};

std::vector<Price> PricesFor(std::span<const Price> scarcity) {
  const double mean =
      std::accumulate(scarcity.begin(), scarcity.end(), 0.0) / static_cast<double>(scarcity.size());
  std::vector<Price> prices;
  for (const Price slot : scarcity) {
    const double weight = 1 - kScarcityShare + kScarcityShare * slot / mean;
    prices.push_back(static_cast<Price>(std::min(std::round(kMeanPrice * weight), 1000.0)));
  }
  return prices;
}

}  // namespace

DeadlineBeam::DeadlineBeam(const Script& script, int deadline, search::Budget& budget)
    : script_(script),
      budget_(budget),
      idle_(script, deadline),
      open_goals_(OpenGoals(idle_, budget)) {}

std::optional<Plan> DeadlineBeam::TryGreedily(size_t goals) {
  if (!open_goals_) return std::nullopt;
  const std::vector<Price> prices(idle_.deadline(), kMeanPrice);
  search::Workers alone(1);
  for (const Goal goal : std::span(*open_goals_).first(std::min(goals, open_goals_->size()))) {
    if (budget_.Exhausted()) break;
    const Target target(script_, goal, prices);
    if (auto plan = SearchByTurns(script_, {&target, 1}, kNarrowest, alone, budget_)) {
      return plan;
    }
  }
  return std::nullopt;
}

std::optional<Plan> DeadlineBeam::TryBeam(const TurnBeamOptions& options,
                                          search::Workers& workers) {
  const auto search = [&](size_t count, const TurnBeamOptions& beam) -> std::optional<Plan> {
    FindTargets(count, workers);
    if (targets_.empty()) return std::nullopt;
    const std::span first = std::span(targets_).first(std::min(count, targets_.size()));
    return SearchByTurns(script_, first, beam, workers, budget_);
  };
  if (options.width > kScoutWidth) {
    if (std::optional<Plan> plan = search(1, {kScoutWidth, options.branch})) return plan;
  }
  const size_t room = kTargetBytes / Target::BytesFor(script_.grid(), idle_.deadline());
  return search(std::clamp<size_t>(room, 1, kMaxTargets), options);
}

// Threads may find a few more, but the first `wanted` are those that one thread finds.
void DeadlineBeam::FindTargets(size_t wanted, search::Workers& workers) {
  if (!open_goals_) return;
  std::mutex mutex;
  std::map<size_t, Target> found;
  // Under a work limit, races would change where the work runs out.
  const int lanes = budget_.repeatable() ? 1 : std::min(workers.count(), kMaxLanes);
  workers.ForEach(lanes, [&](int /*lane*/) {
    std::unique_lock lock(mutex);
    while (targets_.size() + found.size() < wanted && examined_ < open_goals_->size() &&
           !budget_.Exhausted()) {
      const size_t index = examined_++;
      budget_.Spend(1);
      lock.unlock();
      std::optional<Target> target = Examine((*open_goals_)[index]);
      lock.lock();
      if (target) found.emplace(index, *std::move(target));
    }
  });
  for (auto& [index, target] : found) targets_.push_back(std::move(target));
}

std::optional<Target> DeadlineBeam::Examine(Goal goal) const {
  GoalField field;
  field.Aim(idle_, goal);
  const Subgoal subgoal = field.AsSubgoal(idle_);
  FlowBound flow;
  PriceField scratch;
  if (flow.Refutes(subgoal, field.field(), scratch, budget_)) return std::nullopt;
  return Target(script_, goal, PricesFor(flow.Scarcity(subgoal, field.field(), scratch, budget_)));
}

}  // namespace shunt::straightline
