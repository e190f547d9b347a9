#include "engine/straightline/routing/negotiation.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "engine/straightline/exact/forward_plan.h"

namespace shunt::straightline {
namespace {

// Prices. The longest route across the largest board must stay under a field's ceiling.
constexpr int kFirstPrice = 32;
constexpr int kLeastPrice = 4;
constexpr int kMostPrice = 128;
constexpr int kSharingPrice = 16;
constexpr int kPriceStep = 2;
constexpr int kNoise = 3;
constexpr double kTemperature = 1;

constexpr int kMostRemoved = 3;
constexpr int kNear = 4;  // Places whose routes are likely to want the same pieces.
constexpr int kConflictsOfNoRoute = 8;

}  // namespace

Negotiation::Negotiation(const Script& script, Goal goal, PriceField& field, uint64_t seed)
    : script_(script), goal_(goal), random_(seed), routes_(script.grid().size()), field_(field) {
  const IdleBoard idle(script);
  start_.assign(idle.at(0).begin(), idle.at(0).end());
  script.grid().ForEachOnLine(goal.line, [this](Cell cell) { line_.push_back(cell); });
}

void Negotiation::SetDeadline(int deadline) {
  if (deadline == this->deadline()) return;
  std::vector<Route> old = std::exchange(routes_, std::vector<Route>(line_.size()));
  uses_.assign(deadline, 0);
  history_.resize(deadline, kFirstPrice);
  blocks_.clear();
  for (int time = 0; time <= deadline; ++time)
    blocks_.insert(blocks_.end(), line_.size(), {static_cast<int16_t>(time), 0, 0});
  for (Route& route : old) {
    if (std::ssize(route) <= deadline) continue;
    route.resize(deadline + 1);
    const auto end = std::ranges::find(line_, StepIn(route, deadline - 1).a);
    if (end != line_.end()) Add(static_cast<int>(end - line_.begin()), std::move(route));
  }
}

int Negotiation::conflicts() const {
  int conflicts =
      kConflictsOfNoRoute * static_cast<int>(std::ranges::count_if(routes_, &Route::empty));
  for (const int uses : uses_) conflicts += std::max(uses - 1, 0);
  return conflicts;
}

// Of one more use.
int Negotiation::PriceOf(int slot) const { return history_[slot] + kSharingPrice * uses_[slot]; }

int Negotiation::Add(int place, Route route) {
  int cost = route.empty() ? 0 : -PriceField::kCeiling;
  for (int time = 0; time < std::ssize(route); ++time) {
    blocks_[time * line_.size() + place] = {static_cast<int16_t>(time), route[time],
                                            PriceField::kCeiling};
    if (time == deadline() || StepIn(route, time).a == route[time]) continue;
    cost += PriceOf(time);
    ++uses_[time];
  }
  routes_[place] = std::move(route);
  return cost;
}

int Negotiation::Remove(int place) {
  const Route route = std::exchange(routes_[place], {});
  int cost = route.empty() ? 0 : PriceField::kCeiling;
  for (int time = 0; time < std::ssize(route); ++time) {
    blocks_[time * line_.size() + place].price = 0;
    if (time == deadline() || StepIn(route, time).a == route[time]) continue;
    --uses_[time];
    cost -= PriceOf(time);
  }
  return cost;
}

Negotiation::Route Negotiation::FindRoute(int place) {
  prices_.resize(deadline());
  for (int slot = 0; slot < deadline(); ++slot) {
    prices_[slot] = static_cast<Price>(PriceOf(slot) + random_.Below(kNoise));
  }
  field_.Compute(script_, start_, goal_.colour, prices_, blocks_);
  const Cell end = script_.AfterReplies(deadline() - 1, line_[place]);
  if (field_.at(deadline())[end] == PriceField::kCeiling) return {};
  Route route(deadline() + 1, end);
  field_.TraceBack(script_, prices_, random_.Below(8), route);
  return route;
}

// Ruin and recreate, accepted as in annealing.
void Negotiation::Reroute(std::span<const int> places) {
  absl::InlinedVector<Route, 4> old;
  int change = 0;
  for (const int place : places) {
    old.push_back(routes_[place]);
    change += Remove(place);
  }
  for (const int place : places) change += Add(place, FindRoute(place));
  if (change <= -kTemperature * std::log(random_.Unit())) return;
  for (const int place : places) Remove(place);
  for (size_t index = 0; index < places.size(); ++index) Add(places[index], std::move(old[index]));
}

void Negotiation::RevisePrices() {
  for (int slot = 0; slot < deadline(); ++slot) {
    history_[slot] =
        std::clamp(history_[slot] + kPriceStep * (uses_[slot] - 1), kLeastPrice, kMostPrice);
  }
}

void Negotiation::RunPass(search::Meter& meter) {
  const int size = static_cast<int>(line_.size());
  const bool fresh = swaps() == 0;
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 0);
  random_.Shuffle(order);
  for (const int first : order) {
    if (!routes_[first].empty() && random_.Chance(0.5)) continue;
    absl::InlinedVector<int, 4> places = {first};
    for (int more = routes_[first].empty() && fresh ? 0 : random_.Below(kMostRemoved); more > 0;
         --more) {
      const int near = std::clamp(first + random_.Between(-kNear, kNear), 0, size - 1);
      const int other = random_.Chance(0.5) ? near : random_.Below(size);
      if (!routes_[other].empty() && std::ranges::count(places, other) == 0)
        places.push_back(other);
    }
    if (!std::ranges::all_of(places, [&meter](int /*place*/) { return meter.Step(); })) return;
    Reroute(places);
    if (conflicts() == 0) return;
  }
  RevisePrices();
}

std::optional<Plan> Negotiation::Play() const {
  std::vector<BackwardMove> path(deadline() + 1);
  path.front().goal = goal_;
  for (const Route& route : routes_) {
    for (int slot = 0; slot < deadline(); ++slot) {
      if (const CellSwap step = StepIn(route, slot); step.a != step.b)
        path[deadline() - slot].swap = step;
    }
  }
  return PlayForward(script_, path);
}

}  // namespace shunt::straightline
