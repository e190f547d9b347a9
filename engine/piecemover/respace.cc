#include "engine/piecemover/respace.h"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace shunt::piecemover {
namespace {

// The steps that follow on from each other in one slot.
struct Walk {
  std::span<Step> steps;
  int end;
  int before = 0;  // The longest chain of walks that leads up to it, with itself.
};

// The route that lets every relay go by, so that each walk belongs to one route.
Route RouteFrom(const Timetable& timetable, int cell) {
  Route route{timetable.ColourAt({cell, 0}), {cell, 0}};
  for (int slot = 0;;) {
    const Slots departures = timetable[cell].departures;
    const Slots next = departures & (Only(slot) | (After(slot) & ~timetable.Relays(cell)));
    if (next == 0) break;
    slot = Earliest(next);
    route.steps.push_back(timetable.StepFrom({cell, slot}));
    cell += timetable.lattice().Offset(route.steps.back().direction);
  }
  route.end = {cell, kLastSlot};
  return route;
}

std::vector<Walk> WalksInOrder(std::vector<Route>& routes) {
  std::vector<Walk> walks;
  for (Route& route : routes) {
    for (int first = 0, last = 0; first < route.length(); first = last) {
      while (last < route.length() && route.steps[last].slot == route.steps[first].slot) ++last;
      walks.push_back({std::span(route.steps).subspan(first, last - first), route.CellAfter(last)});
    }
  }
  std::ranges::sort(walks, {}, [](const Walk& walk) { return walk.steps.front().slot; });
  return walks;
}

// Makes the walk the next link of the longest chain through any of its cells.
int Extend(const Walk& walk, std::vector<int>& chains) {
  int longest = chains[walk.end];
  for (const Step& step : walk.steps) longest = std::max(longest, chains[step.from]);
  chains[walk.end] = ++longest;
  for (const Step& step : walk.steps) chains[step.from] = longest;
  return longest;
}

}  // namespace

void Respace(Timetable& timetable) {
  const Lattice& lattice = timetable.lattice();
  std::vector<Route> routes;
  lattice.ForEachCell(lattice.board(), [&](int cell) {
    if (Has(timetable[cell].occupied, 0)) routes.push_back(RouteFrom(timetable, cell));
  });
  std::vector<Walk> walks = WalksInOrder(routes);
  std::vector<int> chains(lattice.cells());
  for (Walk& walk : walks) walk.before = Extend(walk, chains);
  std::ranges::fill(chains, 0);
  for (auto walk = walks.rbegin(); walk != walks.rend(); ++walk) {
    const int slot = kLastSlot * walk->before / (walk->before + Extend(*walk, chains));
    for (Step& step : walk->steps) step.slot = static_cast<int16_t>(slot);
  }
  timetable.Clear();
  for (const Route& route : routes) timetable.Add(route);
}

}  // namespace shunt::piecemover
