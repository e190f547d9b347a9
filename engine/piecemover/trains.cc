#include "engine/piecemover/trains.h"

#include <array>
#include <bit>

namespace shunt::piecemover {
namespace {

bool HasRoomBeside(const PhasePlan& plan, int phase, Range stretch, int line, int other_line) {
  for (int position = stretch.low; position <= stretch.high; ++position) {
    const Spot here{position, line};
    const Spot beside{position, other_line};
    if ((plan.Before(phase, here) != kEmpty && plan.Before(phase, beside) != kEmpty) ||
        (plan.After(phase, here) != kEmpty && plan.After(phase, beside) != kEmpty)) {
      return false;
    }
  }
  return true;
}

}  // namespace

void RetimeTrains(const Route& route, const Window& region, PhasePlan& plan,
                  search::Random& random) {
  constexpr int kDepths = 4;
  const int shift = random.Sign();
  const int depth = random.Below(kDepths);
  const uint64_t half = random.Bits();
  // The leg that leads the way goes first, and makes room for the next.
  for (uint64_t legs = route.Legs(plan.whole()) & (half | random.Bits()); legs != 0;) {
    const int phase =
        shift > 0 ? static_cast<int>(std::bit_width(legs)) - 1 : std::countr_zero(legs);
    legs ^= uint64_t{1} << phase;
    plan.Retime(phase, route.At(phase), shift, depth, region);
  }
}

void SlideTrain(const Route& route, double allowance, const Window& region, PhasePlan& plan,
                search::Random& random) {
  uint64_t legs = route.Legs({1, plan.phases() - 1});
  if (legs == 0) return;
  for (int skipped = random.Below(std::popcount(legs)); skipped > 0; --skipped) legs &= legs - 1;
  const int phase = std::countr_zero(legs);
  const int line = route.At(phase).line;
  const int new_line = line + random.Sign();
  const Range stretch = plan.Stretch(phase, route.At(phase));
  if (!region.Contains(phase, {stretch.low, line}) ||
      !region.Contains(phase, {stretch.high, new_line}) ||
      !HasRoomBeside(plan, phase, stretch, line, new_line)) {
    return;
  }
  const double max_cost = plan.cost() + allowance;
  const Period period{phase - 1, phase + 2};
  std::array<Route, kMaxSize> routes;
  int count = 0;
  for (Spot spot{stretch.low, line}; spot.position <= stretch.high; ++spot.position) {
    if (plan.Before(phase, spot) == kEmpty) continue;
    routes[count] = plan.Trace(phase, spot, period, random);
    plan.Remove(routes[count++], period);
  }
  int added = 0;
  for (; added < count; ++added) {
    routes[added].turns[phase + 1] = new_line;
    if (!region.Contains(routes[added], period) || !plan.Admits(routes[added], period)) break;
    plan.Add(routes[added], period);
  }
  if (added == count && plan.cost() <= max_cost) return;
  while (added-- > 0) plan.Remove(routes[added], period);
  while (count-- > 0) {
    routes[count].turns[phase + 1] = line;
    plan.Add(routes[count], period);
  }
}

}  // namespace shunt::piecemover
