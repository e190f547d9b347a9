#include "engine/piecemover/timetable/respace.h"

#include <algorithm>
#include <span>
#include <vector>

namespace shunt::piecemover {
namespace {

// The steps that follow on from each other in one slot.
struct Walk {
  std::span<Step> steps;
  int end;
  // Whether its piece waited on the first cell, or will on the last, with nothing to wait for.
  bool idled = false;
  bool idles = false;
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

std::vector<Walk> WalksInOrder(const Timetable& timetable, std::vector<Route>& routes) {
  std::vector<Walk> walks;
  for (Route& route : routes) {
    for (int first = 0, last = 0; first < route.length(); first = last) {
      const Step& step = route.steps[first];
      while (last < route.length() && route.steps[last].slot == step.slot) ++last;
      Walk walk{std::span(route.steps).subspan(first, last - first), route.CellAfter(last)};
      if (first > 0) {
        const Slots wait = After(route.steps[first - 1].slot) & Before(step.slot);
        walks.back().idles = walk.idled = (timetable[step.from].departures & wait) == 0;
      }
      walks.push_back(walk);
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
  std::vector<Walk> walks = WalksInOrder(timetable, routes);
  std::vector<int> chains(lattice.cells());
  for (Walk& walk : walks) {
    walk.before = Extend(walk, chains);
    if (walk.idles) --chains[walk.end];  // So the next walk of its piece may share its slot.
  }
  std::ranges::fill(chains, 0);
  std::reverse(walks.begin(), walks.end());
  for (Walk& walk : walks) {
    const int slot = kLastSlot * walk.before / (walk.before + Extend(walk, chains));
    for (Step& step : walk.steps) step.slot = static_cast<int16_t>(slot);
    if (walk.idled) --chains[walk.steps.front().from];
  }
  timetable.Clear();
  for (const Route& route : routes) timetable.Add(route);
}

}  // namespace shunt::piecemover
