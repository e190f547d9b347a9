#include "engine/straightline/bounds/flow_bound.h"

#include <algorithm>

namespace shunt::straightline {
namespace {

constexpr int kMaxRounds = 200;
constexpr double kShortfallTolerance = 2e-3;
constexpr double kLeastGain = 1e-4;

// A route worth a whole unit of flow costs the field's ceiling.
Price ToPrice(double dual) {
  return static_cast<Price>(std::clamp(dual, 0.0, 1.0) * PriceField::kCeiling);
}

// The step that a route takes in a slot, from `b` to `a`.
CellSwap StepIn(const Script& script, const Cell* route, int slot) {
  return {script.BeforeReplies(slot, route[slot + 1]), route[slot]};
}

}  // namespace

bool FlowBound::Refutes(const Subgoal& subgoal, const PriceField& estimate, PriceField& proof,
                        search::Budget& budget) {
  Begin(subgoal, estimate, 1);
  const double wanted = static_cast<double>(subgoal.cells.size()) - kShortfallTolerance;
  for (int round = 0; round < kMaxRounds && !budget.Interrupted(); ++round) {
    if (!programme_.Maximise() || programme_.total() > wanted) break;
    PriceByDuals(subgoal, proof);
    if (proof.Slack(subgoal.time, subgoal.cells) < 0) return true;
    if (AddCheapestRoutes(subgoal, proof) == 0) break;
  }
  KeepSolution(subgoal);
  return false;
}

std::span<const Price> FlowBound::Scarcity(const Subgoal& subgoal, const PriceField& estimate,
                                           PriceField& scratch, search::Budget& budget) {
  constexpr double kShareOfSlots = 0.85;
  constexpr int kRounds = 12;  // A guide needs no more exactness than this gives.
  Begin(subgoal, estimate, kShareOfSlots);
  for (int round = 0; round < kRounds && !budget.Interrupted() && programme_.Maximise(); ++round) {
    PriceByDuals(subgoal, scratch);
    if (AddCheapestRoutes(subgoal, scratch) == 0) break;
  }
  return prices_;
}

float FlowBound::FlowThrough(int turn, CellSwap swap) const {
  if (swap.a == swap.b) return turn < std::ssize(unused_) ? unused_[turn] : 0;
  float amount = 0;
  for (const Flow& flow : flows_) {
    if (flow.swap == swap && flow.turn == turn) amount += flow.amount;
  }
  return amount;
}

void FlowBound::Begin(const Subgoal& subgoal, const PriceField& estimate, double share_of_slots) {
  const int cells = subgoal.script.grid().cells();
  for (const Place place : places_) resource_at_[place.time * cells + place.cell] = 0;
  const int needed = (subgoal.time + 1) * cells;
  if (std::ssize(resource_at_) < needed) resource_at_.resize(needed);
  places_.clear();
  routes_.clear();
  programme_.Clear();
  turns_ = 0;
  for (int slot = 0; slot < subgoal.time;
       slot += subgoal.script.slots_left_in_turn(slot), ++turns_) {
    programme_.AddResource(share_of_slots *
                           std::min(subgoal.script.slots_left_in_turn(slot), subgoal.time - slot));
  }
  prices_.assign(subgoal.time, 1);
  route_.resize(subgoal.time + 1);
  ReuseRoutes(subgoal);
  AddCheapestRoutes(subgoal, estimate);
}

void FlowBound::ReuseRoutes(const Subgoal& subgoal) {
  if (kept_colour_ != subgoal.colour || kept_time_ < subgoal.time) return;
  for (auto kept = kept_routes_.begin(); kept != kept_routes_.end(); kept += kept_time_ + 1) {
    if (std::ranges::find(subgoal.cells, kept[subgoal.time]) == subgoal.cells.end()) continue;
    std::copy_n(kept, route_.size(), route_.begin());
    AddRouteIfItGains(subgoal);
  }
}

int FlowBound::AddCheapestRoutes(const Subgoal& subgoal, const PriceField& field) {
  int added = 0;
  for (const Cell end : subgoal.cells) {
    const int cost = field.at(subgoal.time)[end];
    const int resource = ResourceAt(subgoal.script.grid(), subgoal.time, end);
    if (cost + ToPrice(programme_.dual(resource)) >= PriceField::kCeiling) continue;
    route_.back() = end;
    field.TraceBack(subgoal.script, prices_, 0, route_);
    if (AddRouteIfItGains(subgoal)) ++added;
  }
  return added;
}

bool FlowBound::AddRouteIfItGains(const Subgoal& subgoal) {
  const Script& script = subgoal.script;
  route_resources_.assign(1, ResourceAt(script.grid(), 0, route_[0]));
  for (int slot = 0; slot < subgoal.time; ++slot) {
    const CellSwap step = StepIn(script, route_.data(), slot);
    if (step.a != step.b) route_resources_.push_back(script.turn(slot));
    // Routes compete for the opponent's free rides. Elsewhere they can nearly always pass.
    if (step.a != route_[slot + 1] || slot + 1 == subgoal.time) {
      route_resources_.push_back(ResourceAt(script.grid(), slot + 1, route_[slot + 1]));
    }
  }
  if (programme_.Gain(route_resources_) < kLeastGain) return false;
  programme_.AddColumn(route_resources_);
  routes_.insert(routes_.end(), route_.begin(), route_.end());
  return true;
}

int FlowBound::ResourceAt(const Grid& grid, int time, Cell cell) {
  int32_t& resource = resource_at_[time * grid.cells() + cell];
  if (resource == 0) {
    resource = programme_.AddResource(1);
    places_.push_back({static_cast<int16_t>(time), cell});
  }
  return resource;
}

void FlowBound::PriceByDuals(const Subgoal& subgoal, PriceField& field) {
  // No slot is quite free, so that of two equal routes the shorter is traced.
  for (int slot = 0; slot < subgoal.time; ++slot) {
    prices_[slot] = std::max<Price>(ToPrice(programme_.dual(subgoal.script.turn(slot))), 1);
  }
  tolls_.clear();
  for (int index = 0; index < std::ssize(places_); ++index) {
    const Place place = places_[index];
    const Price price = ToPrice(programme_.dual(turns_ + index));
    if (price > 0 && place.time < subgoal.time) tolls_.push_back({place.time, place.cell, price});
  }
  std::ranges::sort(tolls_, {}, &Toll::time);
  field.Compute(subgoal.script, subgoal.start, subgoal.colour, prices_, tolls_);
}

void FlowBound::KeepSolution(const Subgoal& subgoal) {
  const Script& script = subgoal.script;
  kept_routes_.clear();
  kept_time_ = subgoal.time;
  kept_colour_ = subgoal.colour;
  flows_.clear();
  programme_.ForEachUsed([&](int column, double amount) {
    const Cell* route = &routes_[column * route_.size()];
    kept_routes_.insert(kept_routes_.end(), route, route + route_.size());
    for (int slot = 0; slot < subgoal.time; ++slot) {
      const CellSwap step = StepIn(script, route, slot);
      if (step.a != step.b) flows_.push_back({script.turn(slot), step, static_cast<float>(amount)});
    }
  });
  unused_.assign(turns_, 1);
  for (int slot = 0; slot < subgoal.time; slot += script.slots_left_in_turn(slot)) {
    const int slots = std::min(script.slots_left_in_turn(slot), subgoal.time - slot);
    for (const Flow& flow : flows_) {
      if (flow.turn == script.turn(slot))
        unused_[flow.turn] -= flow.amount / static_cast<float>(slots);
    }
  }
}

}  // namespace shunt::straightline
