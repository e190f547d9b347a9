#include "engine/piecemover/first_plan.h"

#include <algorithm>
#include <deque>
#include <functional>

namespace shunt::piecemover {
namespace {

int Length(const Errand& errand) { return Distance(errand.from.square(), errand.to.square()); }

class Router {
 public:
  Router(const std::vector<Errand>& errands, int first, PhasePlan& plan, RouteFinder& finder,
         search::Random& random)
      : waiting_(errands.begin(), errands.end()),
        first_(first),
        plan_(plan),
        finder_(finder),
        random_(random) {}

  bool Run(search::Budget& budget) {
    const size_t patience = 20 + waiting_.size() / 4;
    size_t failures = 0;
    int grace = 20'000;  // Someone who interrupts still wants a plan, and will not notice these.
    for (int attempts = 0; !waiting_.empty();) {
      if (budget.Interrupted() && (budget.seconds_left() <= 0 || --grace == 0)) return false;
      if (TryRoute(waiting_.front(), attempts)) {
        waiting_.pop_front();
        attempts = 0;
      } else if (++failures % patience != 0) {
        ClearWay(waiting_.front(), attempts++);
      } else if (plan_.phases() < kMaxPhases) {
        plan_.InsertPhases(random_.Between(first_ + 1, plan_.phases()));
      } else {
        return false;
      }
    }
    return true;
  }

 private:
  [[nodiscard]] Period period() const { return {first_, plan_.phases()}; }

  bool TryRoute(const Errand& errand, int attempts) {
    RouteFinder::Request request{.colour = errand.colour,
                                 .start = errand.from,
                                 .period = period(),
                                 .reach = Length(errand) + 8.0 + 4 * std::min(attempts, 8),
                                 .leg_cost = 0.8,
                                 .noise = 0.2};
    request.window.Include(0, errand.from);
    request.window.Include(0, errand.to);
    request.window.Widen(4 + std::min(attempts, 8), plan_.board());
    finder_.Search(plan_, request, random_);
    if (finder_.CostOf(errand.to) >= kOutOfReach) return false;
    plan_.Add(finder_.RouteTo(plan_, errand.to), period());
    return true;
  }

  // Rips up a piece that stands or passes near each end, looking further with each attempt.
  void ClearWay(Errand errand, int attempts) {
    constexpr int kProbes = 24;
    for (const bool at_start : {true, false}) {
      const Spot centre = at_start ? errand.from : errand.to;
      for (int probe = 0; probe < kProbes; ++probe) {
        const int delay =
            random_.Below(std::min(1 + (attempts % 16 + probe) / 2, plan_.phases() - first_));
        const int phase = at_start ? first_ + delay : plan_.phases() - 1 - delay;
        const int radius = random_.Below(2 + probe / 6);
        const auto near = [&](int value) {
          return std::clamp(value + random_.Between(-radius, radius), 1, plan_.size());
        };
        const Spot upright{near(centre.position), near(centre.line)};
        if (RipUp(phase, phase % 2 == 0 ? upright : upright.Turned())) break;
      }
    }
  }

  bool RipUp(int phase, Spot spot) {
    const Range stretch = plan_.Stretch(phase, spot);
    const int offset = random_.Below(stretch.length());
    for (int step = 0; step < stretch.length(); ++step) {
      spot.position = stretch.low + (offset + step) % stretch.length();
      if (plan_.Before(phase, spot) == kEmpty) continue;
      const Route route = plan_.Trace(phase, spot, period(), random_);
      plan_.Remove(route, period());
      waiting_.push_back({route.colour, route.At(first_), route.At(plan_.phases())});
      return true;
    }
    return false;
  }

  std::deque<Errand> waiting_;
  int first_;
  PhasePlan& plan_;
  RouteFinder& finder_;
  search::Random& random_;
};

}  // namespace

bool RouteErrands(std::vector<Errand> errands, int first, PhasePlan& plan, RouteFinder& finder,
                  search::Random& random, search::Budget& budget) {
  std::ranges::stable_sort(errands, std::greater(), Length);
  return Router(errands, first, plan, finder, random).Run(budget);
}

}  // namespace shunt::piecemover
