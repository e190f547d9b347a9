#include "engine/piecemover/anneal/first_plan.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <utility>

#include "engine/piecemover/timetable/respace.h"
#include "engine/piecemover/timetable/tracer.h"

namespace shunt::piecemover {
namespace {

// The early and late slots are left for pieces that must get out of the way, or into it.
constexpr Slots kMiddleSlots = After(kLastSlot / 4) & Before(kLastSlot * 3 / 4);

int Length(const Journey& journey) { return Distance(journey.from, journey.to); }

class Router {
 public:
  Router(const std::vector<Journey>& journeys, Timetable& timetable, RouteFinder& finder,
         search::Random& random)
      : waiting_(journeys.begin(), journeys.end()),
        timetable_(timetable),
        lattice_(timetable.lattice()),
        finder_(finder),
        random_(random) {}

  bool Run(search::Budget& budget) {
    size_t failures = 0;
    const size_t patience = 100 + waiting_.size() / 8;  // Failures since the fewest were waiting.
    size_t fewest_waiting = waiting_.size();
    size_t last_failure = patience;
    // Respacing takes as long as routing about one piece in thirty.
    const size_t failures_per_respacing = 4 + waiting_.size() / 60;
    int grace = 20'000;  // Someone who interrupts still wants a plan, and will not notice these.
    for (int attempts = 0; !waiting_.empty();) {
      if (budget.Interrupted() && (budget.seconds_left() <= 0 || --grace == 0)) return false;
      if (TryRoute(waiting_.front(), attempts)) {
        waiting_.pop_front();
        attempts = 0;
        if (waiting_.size() < fewest_waiting) {
          fewest_waiting = waiting_.size();
          last_failure = failures + patience;
        }
        continue;
      }
      if (++failures > last_failure) return false;
      // A small work limit must not let a crowded board go on for seconds.
      if (std::cmp_greater(failures - std::min(failures, patience), budget.work_left()))
        return false;
      ClearWay(waiting_.front(), attempts++);
      if (failures % failures_per_respacing == 0) Respace(timetable_);
    }
    return true;
  }

 private:
  bool TryRoute(const Journey& journey, int attempts) {
    constexpr int kMarginInFences = 12;
    return (timetable_.has_fences() && TryRoute(journey, kMarginInFences, /*heeds_fences=*/true)) ||
           TryRoute(journey, 4 + std::min(attempts, 8), /*heeds_fences=*/false);
  }

  bool TryRoute(const Journey& journey, int margin, bool heeds_fences) {
    Window window;
    window.Include(journey.from);
    window.Include(journey.to);
    window.Widen(margin, lattice_.board());
    finder_.Begin(timetable_, journey.colour, {lattice_.CellOf(journey.from), 0}, window, random_);
    if (!heeds_fences) finder_.IgnoreFences();
    while (finder_.Advance()) {
      const RouteFinder::Reach* end = finder_.Find({lattice_.CellOf(journey.to), kLastSlot});
      if (end == nullptr) continue;
      if (!finder_.RouteTo(*end, kLastSlot, random_, route_, kMiddleSlots)) return false;
      timetable_.Add(route_);
      return true;
    }
    return false;
  }

  // Rips up the first piece of another colour to pass the start, or the last to pass the end. If
  // there is none, it takes a piece near by, looking further with each attempt.
  void ClearWay(Journey journey, int attempts) {
    constexpr int kShutIn = 4;
    constexpr double kEnoughChance =
        0.8;  // Less than 1, or two pieces might rip each other up for ever.
    const bool at_start = finder_.cost() < kShutIn || attempts % 4 == 3;
    const Square centre = at_start ? journey.from : journey.to;
    const int cell = lattice_.CellOf(centre);
    if (const Slots passes =
            timetable_[cell].departures & timetable_.other_colours(journey.colour)[cell];
        passes != 0) {
      RipUp({cell, at_start ? Earliest(passes) : Latest(passes)});
      if (random_.Chance(kEnoughChance)) return;
    }
    constexpr int kProbes = 24;
    for (int probe = 0; probe < kProbes; ++probe) {
      const int radius = 1 + random_.Below(1 + (attempts % 16 + probe) / 4);
      const auto near = [&](int value) {
        return std::clamp(value + random_.Between(-radius, radius), 0, lattice_.size() - 1);
      };
      // Two statements, since compilers differ on the order of a call's arguments.
      const int column = near(centre.column);
      const int other = lattice_.CellOf(Square::At(near(centre.row), column));
      const Slots slots =
          timetable_[other].departures | (timetable_[other].occupied & Only(kLastSlot));
      if (slots != 0) return RipUp({other, AnyOf(slots, random_)});
    }
  }

  void RipUp(Stop stop) {
    TraceThrough(timetable_, stop, lattice_.board(), random_, route_);
    timetable_.Remove(route_);
    waiting_.push_back(
        {route_.colour, lattice_.SquareOf(route_.start.cell), lattice_.SquareOf(route_.end.cell)});
  }

  std::deque<Journey> waiting_;
  Timetable& timetable_;
  Lattice lattice_;
  RouteFinder& finder_;
  search::Random& random_;
  Route route_;
};

}  // namespace

bool RouteJourneys(std::vector<Journey> journeys, Timetable& timetable, RouteFinder& finder,
                   search::Random& random, search::Budget& budget) {
  std::ranges::stable_sort(journeys, std::greater(), Length);
  return Router(journeys, timetable, finder, random).Run(budget);
}

}  // namespace shunt::piecemover
