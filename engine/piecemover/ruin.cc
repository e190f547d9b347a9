#include "engine/piecemover/ruin.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace shunt::piecemover {
namespace {

constexpr int kShortestPeriod = 4;
constexpr int kLongestPeriod = 11;
constexpr int kProbesPerRoute = 8;
constexpr double kWholeTrainChance = 0.9;
constexpr double kFellowTravellerChance = 0.4;
constexpr double kAnyLayerChance = 0.35;

}  // namespace

Ruin::Ruin(const Route& lead, const Tuning& tuning, const Window& region, PhasePlan& plan,
           search::Random& random)
    : region_(region), plan_(plan), random_(random), period_(plan.whole()) {
  int wanted = 1;
  while (random.Chance(tuning.company / (1 + tuning.company))) ++wanted;
  const std::optional<Edge> edge = random.Chance(tuning.ends) ? std::nullopt : PickEdge(lead);
  const int layer = edge ? edge->phase + random.Below(2) : plan.phases();
  if (random.Chance(tuning.partial) || !region.Contains(lead, period_)) {
    PickPeriod(edge ? edge->phase : layer - 1);
  }
  const int train = edge ? std::abs(plan.Flow(edge->phase, edge->spot)) : 0;
  if (!Take(lead)) return;
  if (edge && train > 1 && train <= tuning.trains && random.Chance(kWholeTrainChance)) {
    TakeTrain(*edge);
    wanted = count_ + wanted / 2;
  }
  TakeCompany(std::min(wanted, kMaxRoutes), layer);
}

// Each step of the route is as likely as any other.
std::optional<Ruin::Edge> Ruin::PickEdge(const Route& route) {
  int steps = 0;
  route.ForEachLeg(period_, [&](int phase) { steps += std::abs(route.Steps(phase)); });
  if (steps == 0) return std::nullopt;
  steps = random_.Below(steps);
  for (uint64_t legs = route.Legs(period_);; legs &= legs - 1) {
    const int phase = std::countr_zero(legs);
    if (steps < std::abs(route.Steps(phase))) {
      return Edge{
          phase,
          {std::min(route.turns[phase], route.turns[phase + 2]) + steps, route.turns[phase + 1]}};
    }
    steps -= std::abs(route.Steps(phase));
  }
}

void Ruin::PickPeriod(int phase) {
  const int length = std::min(random_.Between(kShortestPeriod, kLongestPeriod), plan_.phases());
  period_.first = std::clamp(phase - random_.Below(length), 0, plan_.phases() - length);
  period_.last = period_.first + length;
}

bool Ruin::Take(const Route& route) {
  if (!region_.Contains(route, period_)) return false;
  removed_[count_++] = {route, -plan_.Remove(route, period_)};
  return true;
}

bool Ruin::TakeAt(int layer, Spot spot) {
  return plan_.At(layer, spot, period_) != kEmpty &&
         Take(plan_.Trace(layer, spot, period_, random_));
}

// The pieces that cross the edge, from the front of the train to its back.
void Ruin::TakeTrain(Edge edge) {
  const int back = plan_.Flow(edge.phase, edge.spot) > 0 ? -1 : 1;
  for (Spot spot{edge.spot.position + (back > 0 ? 1 : 0), edge.spot.line};
       plan_.Flow(edge.phase, edge.spot) != 0 && count_ < kMaxRoutes &&
       region_.Contains(edge.phase, spot);
       spot.position += back) {
    TakeAt(edge.phase, spot);
  }
}

void Ruin::TakeCompany(int wanted, int layer) {
  const bool adjoining = layer == plan_.phases() && random_.Below(2) == 0;
  for (int probe = 0; count_ < wanted && probe < kProbesPerRoute * wanted; ++probe) {
    const Route& route = random_.Pick(removed()).route;
    if (adjoining) {
      TakeAdjoining(route);
    } else if (random_.Chance(kFellowTravellerChance)) {
      TakeFellowTraveller(route);
    } else {
      TakeNeighbour(
          route,
          random_.Chance(kAnyLayerChance) ? random_.Between(period_.first, period_.last) : layer,
          1 + probe / (3 * wanted));
    }
  }
}

// A piece that starts or ends on one of the route's legs, or just beyond it.
void Ruin::TakeFellowTraveller(const Route& route) {
  const std::optional<Edge> edge = PickEdge(route);
  if (!edge) return;
  const int phase = edge->phase;
  const auto [low, high] = std::minmax(route.turns[phase], route.turns[phase + 2]);
  const Range leg{std::max(low - 2, 1), std::min(high + 2, plan_.size())};
  const int step = random_.Sign();
  const bool at_end = random_.Below(2) == 0;
  for (Spot spot = edge->spot; leg.Contains(spot.position); spot.position += step) {
    if ((at_end ? plan_.After(phase, spot) : plan_.Before(phase, spot)) == kEmpty) continue;
    TakeAt(at_end ? phase + 1 : phase, at_end ? spot.Turned() : spot);
    return;
  }
}

void Ruin::TakeNeighbour(const Route& route, int layer, int radius) {
  const auto near = [&](int value) {
    return std::clamp(value + random_.Between(-radius, radius), 1, plan_.size());
  };
  TakeAt(layer, {near(route.turns[layer]), near(route.turns[layer + 1])});
}

// A piece of the same colour that ends beside the route's end.
void Ruin::TakeAdjoining(const Route& route) {
  Spot spot = route.At(period_.last);
  const int step = random_.Sign();
  (random_.Below(2) == 0 ? spot.position : spot.line) += step;
  if (plan_.At(period_.last, spot, period_) == route.colour) TakeAt(period_.last, spot);
}

void Ruin::Restore() {
  while (count_ > 0) plan_.Add(removed_[--count_].route, period_);
}

}  // namespace shunt::piecemover
