#include "engine/piecemover/anneal/ruin.h"

#include <algorithm>

#include "engine/piecemover/timetable/tracer.h"

namespace shunt::piecemover {
namespace {

constexpr int kProbesPerRoute = 8;
constexpr double kFellowTravellerChance = 0.4;
constexpr double kAnywhereChance = 0.35;

}  // namespace

void Ruin::Make(Stop rest) {
  count_ = 0;
  if (!Has(timetable_[rest.cell].occupied, rest.slot) || !Take(rest)) return;
  const Route& lead = routes_.front();
  int wanted = 1;
  while (random_.Chance(tuning_.extra_routes / (1 + tuning_.extra_routes))) ++wanted;
  const bool by_ends = lead.steps.empty() || random_.Chance(tuning_.by_ends);
  const int focus = by_ends ? lead.end.cell : random_.Pick(lead.steps).from;
  TakeRelated(std::min(wanted, kMaxRoutes), focus, by_ends);
}

// Removes a route through the stop, if one can be traced.
bool Ruin::Take(Stop stop) {
  if (!TraceThrough(timetable_, stop, region_, random_, routes_[count_])) return false;
  savings_[count_] = -timetable_.Remove(routes_[count_]);
  ++count_;
  return true;
}

void Ruin::TakeEnding(int cell) {
  const Timetable::Cell& here = timetable_[cell];
  if (region_.Contains(here.square) && Has(here.occupied, kLastSlot)) Take({cell, kLastSlot});
}

void Ruin::TakeAny(int cell) {
  const Slots slots = timetable_[cell].departures | (timetable_[cell].occupied & Only(kLastSlot));
  if (slots != 0 && region_.Contains(timetable_[cell].square)) Take({cell, AnyOf(slots, random_)});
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
