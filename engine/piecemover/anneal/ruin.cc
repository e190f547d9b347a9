#include "engine/piecemover/anneal/ruin.h"

#include <algorithm>

#include "engine/piecemover/timetable/tracer.h"

namespace shunt::piecemover {
namespace {

constexpr int kProbesPerRoute = 8;
constexpr double kWholeTrainChance = 0.9;
constexpr double kFellowTravellerChance = 0.4;
constexpr double kAnywhereChance = 0.35;

}  // namespace

void Ruin::Make(Stop rest) {
  count_ = 0;
  window_ = region_;
  Route& lead = routes_.front();
  if (!Has(timetable_[rest.cell].occupied, rest.slot) ||
      !TraceThrough(timetable_, rest, window_, random_, lead)) {
    return;
  }
  int wanted = 1;
  while (random_.Chance(tuning_.extra_routes / (1 + tuning_.extra_routes))) ++wanted;
  const bool by_ends = lead.steps.empty() || random_.Chance(tuning_.by_ends);
  const Step step = by_ends ? Step{} : random_.Pick(lead.steps);
  const int focus = by_ends ? lead.end.cell : step.from;
  bool traced = true;
  if (const int radius =
          1 + static_cast<int>(tuning_.window_radius * (random_.Unit() + random_.Unit()));
      random_.Chance(tuning_.window_chance)) {
    window_ = {};
    window_.Include(timetable_[focus].square);
    window_.Widen(radius, region_);
    traced = TraceThrough(timetable_, by_ends ? lead.end : Stop{step.from, step.slot}, window_,
                          random_, lead);
  }
  if (!Take(traced)) return;
  if (!by_ends && random_.Chance(kWholeTrainChance)) {
    TakeTrain(step);
    if (count_ > 1) wanted = count_ + wanted / 2;
  }
  TakeRelated(std::min(wanted, kMaxRoutes), focus, by_ends);
}

// Removes the route that has just been traced.
bool Ruin::Take(bool traced) {
  if (!traced) return false;
  savings_[count_] = -timetable_.Remove(routes_[count_]);
  ++count_;
  return true;
}

bool Ruin::TakeEnding(int cell) {
  return window_.Contains(timetable_[cell].square) && Has(timetable_[cell].occupied, kLastSlot) &&
         Take(TraceThrough(timetable_, {cell, kLastSlot}, window_, random_, routes_[count_]));
}

bool Ruin::TakeAny(int cell) {
  const Slots slots = timetable_[cell].departures | (timetable_[cell].occupied & Only(kLastSlot));
  if (slots == 0 || !window_.Contains(timetable_[cell].square)) return false;
  return Take(
      TraceThrough(timetable_, {cell, AnyOf(slots, random_)}, window_, random_, routes_[count_]));
}

// The other pieces that take the same step, unless there are too many.
void Ruin::TakeTrain(const Step& step) {
  const auto train = [&] {
    return timetable_[step.from].departures &
           timetable_.log(step.from).last[IndexOf(step.direction)];
  };
  if (Count(train()) >= tuning_.longest_train) return;
  for (Slots left = train(); left != 0 && count_ < kMaxRoutes; left &= train()) {
    const int slot = AnyOf(left, random_);
    left ^= Only(slot);
    Take(TraceThrough(timetable_, {step.from, slot}, window_, random_, routes_[count_]));
  }
}

int Ruin::Near(int cell, int radius) {
  const Lattice& lattice = timetable_.lattice();
  const int rows = random_.Between(-radius, radius);
  const int columns = random_.Between(-radius, radius);
  return std::clamp(cell + rows * lattice.pitch() + columns, 0, lattice.cells() - 1);
}

void Ruin::TakeRelated(int wanted, int focus, bool by_ends) {
  const bool adjoining = by_ends && random_.Chance(0.5);
  for (int probe = 0; count_ < wanted && probe < kProbesPerRoute * wanted; ++probe) {
    const Route& route = random_.Pick(routes());
    const auto on_route = [&] { return route.CellAfter(random_.Below(route.length() + 1)); };
    const int radius = 1 + probe / (3 * wanted);
    if (adjoining) {
      const int cell = route.end.cell + random_.Pick(timetable_.lattice().offsets());
      if (!Has(timetable_.other_colours(route.colour)[cell], kLastSlot)) TakeEnding(cell);
    } else if (random_.Chance(kFellowTravellerChance)) {
      TakeAny(on_route());
    } else if (random_.Chance(kAnywhereChance)) {
      TakeAny(Near(on_route(), radius));
    } else if (by_ends) {
      TakeEnding(Near(route.end.cell, radius));
    } else {
      TakeAny(Near(focus, radius));
    }
  }
}

void Ruin::Restore() {
  for (int index = count_ - 1; index >= 0; --index) timetable_.Add(routes_[index]);
}

}  // namespace shunt::piecemover
