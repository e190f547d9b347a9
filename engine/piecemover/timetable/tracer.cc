#include "engine/piecemover/timetable/tracer.h"

#include <algorithm>
#include <array>

namespace shunt::piecemover {
namespace {

class Tracer {
 public:
  Tracer(const Timetable& timetable, Stop seed, const Window& window, search::Random& random,
         Route& route)
      : timetable_(timetable),
        window_(window),
        random_(random),
        route_(route),
        run_on_(random.Pick(kRunOnChances)),
        set_off_(random.Pick(kSetOffChances)) {
    route.colour = timetable.ColourAt(seed);
    route.steps.clear();
  }

  void Backwards(Stop stop) {
    while (true) {
      if (!RunsThrough(stop, timetable_.log(stop.cell).arrivals)) stop.slot = SlotOfArrival(stop);
      if (stop.slot == 0) break;
      const Direction direction = timetable_.HeadingIn(stop);
      const Stop from{stop.cell - timetable_.lattice().Offset(direction), stop.slot};
      if (!IsWithinReach(from)) break;
      route_.steps.push_back(timetable_.StepFrom(from));
      stop = from;
    }
    route_.start = stop;
    std::reverse(route_.steps.begin(), route_.steps.end());
  }

  void Forwards(Stop stop) {
    while (stop.slot != kLastSlot) {
      const Direction direction = timetable_.HeadingOut(stop);
      const Stop to{stop.cell + timetable_.lattice().Offset(direction), stop.slot};
      if (!IsWithinReach(to)) break;
      route_.steps.push_back(timetable_.StepFrom(stop));
      stop = {to.cell,
              RunsThrough(to, timetable_[to.cell].departures) ? to.slot : SlotOfDeparture(to)};
    }
    route_.end = stop;
  }

  int SlotOfDeparture(Stop rest) {
    const Slots relays = timetable_.Relays(rest.cell);
    Slots slots = (timetable_[rest.cell].departures & After(rest.slot)) | Only(kLastSlot);
    while (Has(relays, Earliest(slots)) && !random_.Chance(set_off_)) slots &= slots - 1;
    return Earliest(slots);
  }

  // A route cannot be cut in the middle of a relay, so this shortens it until it is not.
  bool Trim() {
    std::vector<Step>& steps = route_.steps;
    for (; IsRelay(route_.end); steps.pop_back()) {
      if (steps.empty()) return false;
      route_.end = {steps.back().from, steps.back().slot};
    }
    int dropped = 0;
    for (; IsRelay(route_.start); ++dropped) {
      if (dropped == route_.length()) return false;
      route_.start = {route_.CellAfter(dropped + 1), steps[dropped].slot};
    }
    steps.erase(steps.begin(), steps.begin() + dropped);
    return route_.start != route_.end;
  }

 private:
  static constexpr std::array kRunOnChances = {0.8, 1.0, 1.0};
  // From a piece that lets most relays go by, to one that takes part in each.
  static constexpr std::array kSetOffChances = {0.05, 0.4, 1.0};

  [[nodiscard]] bool IsRelay(Stop stop) const {
    return Has(timetable_.Relays(stop.cell), stop.slot);
  }
  [[nodiscard]] bool IsWithinReach(Stop stop) const {
    return window_.Contains(timetable_[stop.cell].square) && !timetable_.IsCutOff(stop);
  }
  // Whether a moving piece makes its other step of the cell in the same slot.
  bool RunsThrough(Stop stop, Slots steps) {
    return Has(steps, stop.slot) && (run_on_ == 1 || !IsRelay(stop) || random_.Chance(run_on_));
  }

  int SlotOfArrival(Stop rest) {
    const Slots relays = timetable_.Relays(rest.cell);
    Slots slots = (timetable_.log(rest.cell).arrivals & Before(rest.slot)) | 1;
    while (Has(relays, Latest(slots)) && !random_.Chance(set_off_)) slots ^= Only(Latest(slots));
    return Latest(slots);
  }

  const Timetable& timetable_;
  const Window& window_;
  search::Random& random_;
  Route& route_;
  double run_on_;   // The chance that a piece which comes to a relay is the one that goes on.
  double set_off_;  // The chance that a piece which rests at a relay is.
};

}  // namespace

bool TraceThrough(const Timetable& timetable, Stop stop, const Window& window,
                  search::Random& random, Route& route) {
  if (timetable.IsCutOff(stop)) return false;
  Tracer tracer(timetable, stop, window, random, route);
  tracer.Backwards(stop);
  tracer.Forwards(stop.slot == 0 ? Stop{stop.cell, tracer.SlotOfDeparture(stop)} : stop);
  return tracer.Trim();
}

}  // namespace shunt::piecemover
