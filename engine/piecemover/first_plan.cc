#include "engine/piecemover/first_plan.h"

#include <algorithm>
#include <deque>
#include <functional>

#include "engine/piecemover/tracer.h"

namespace shunt::piecemover {
namespace {

int Length(const Errand& errand) { return Distance(errand.from, errand.to); }

class Router {
 public:
  Router(const std::vector<Errand>& errands, Timetable& timetable, RouteFinder& finder,
         search::Random& random)
      : waiting_(errands.begin(), errands.end()),
        timetable_(timetable),
        lattice_(timetable.lattice()),
        finder_(finder),
        random_(random) {}

  bool Run(search::Budget& budget) {
    size_t patience = 200 + 10 * waiting_.size();
    int grace = 20'000;  // Someone who interrupts still wants a plan, and will not notice these.
    for (int attempts = 0; !waiting_.empty();) {
      if (budget.Interrupted() && (budget.seconds_left() <= 0 || --grace == 0)) return false;
      if (TryRoute(waiting_.front(), attempts)) {
        waiting_.pop_front();
        attempts = 0;
      } else if (--patience > 0) {
        ClearWay(waiting_.front(), attempts++);
      } else {
        return false;
      }
    }
    return true;
  }

 private:
  bool TryRoute(const Errand& errand, int attempts) {
    Window window;
    window.Include(errand.from);
    window.Include(errand.to);
    window.Widen(4 + std::min(attempts, 8), lattice_.board());
    finder_.Begin(timetable_, errand.colour, {lattice_.CellOf(errand.from), 0}, window, random_);
    while (finder_.Advance()) {
      const RouteFinder::Reach* end = finder_.Find({lattice_.CellOf(errand.to), kLastSlot});
      if (end == nullptr) continue;
      if (!finder_.RouteTo(*end, kLastSlot, random_, route_)) return false;
      timetable_.Add(route_);
      return true;
    }
    return false;
  }

  // Rips up a piece that stands or passes near each end, looking further with each attempt.
  void ClearWay(Errand errand, int attempts) {
    constexpr int kProbes = 24;
    for (const Square centre : {errand.from, errand.to}) {
      for (int probe = 0; probe < kProbes; ++probe) {
        const int radius = random_.Below(2 + (attempts % 16 + probe) / 4);
        const auto near = [&](int value) {
          return std::clamp(value + random_.Between(-radius, radius), 0, lattice_.size() - 1);
        };
        if (RipUp(lattice_.CellOf(Square::At(near(centre.row), near(centre.column))))) break;
      }
    }
  }

  bool RipUp(int cell) {
    const Slots slots = timetable_[cell].departures | (timetable_[cell].occupied & Only(kLastSlot));
    if (slots == 0) return false;
    if (!TraceThrough(timetable_, {cell, AnyOf(slots, random_)}, lattice_.board(), random_, route_)) return false;
    timetable_.Remove(route_);
    waiting_.push_back({route_.colour, lattice_.SquareOf(route_.start.cell),
                        lattice_.SquareOf(route_.end.cell)});
    return true;
  }

  std::deque<Errand> waiting_;
  Timetable& timetable_;
  Lattice lattice_;
  RouteFinder& finder_;
  search::Random& random_;
  Route route_;
};

}  // namespace

bool RouteErrands(std::vector<Errand> errands, Timetable& timetable, RouteFinder& finder,
                  search::Random& random, search::Budget& budget) {
  std::ranges::stable_sort(errands, std::greater(), Length);
  return Router(errands, timetable, finder, random).Run(budget);
}

}  // namespace shunt::piecemover
