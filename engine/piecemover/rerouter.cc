#include "engine/piecemover/rerouter.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/piecemover/trains.h"

namespace shunt::piecemover {
namespace {

// What is left of each at the end of the schedule.
constexpr double kLastNoise = 0.375;
constexpr double kLastEndNoise = 0.06;
constexpr double kLastSlideHeat = 0.15;

std::vector<Spot> StartsIn(const PhasePlan& plan, const Window& region) {
  constexpr int kBand = 12;
  const Range rows = region.positions(0);
  const Range columns = region.lines(0);
  std::vector<Spot> starts;
  for (int top = rows.low; top <= rows.high; top += kBand) {
    for (int column = columns.low; column <= columns.high; ++column) {
      for (int row = top; row < top + kBand && row <= rows.high; ++row) {
        if (plan.Before(0, {row, column}) != kEmpty) starts.push_back({row, column});
      }
    }
  }
  return starts;
}

}  // namespace

Rerouter::Rerouter(Sketch& sketch, const Tuning& tuning, const Window& region,
                   const Window& pliable, double progress, RouteFinder& finder,
                   search::Random& random)
    : plan_(sketch.plan),
      layout_(sketch.layout),
      tuning_(tuning),
      region_(region),
      pliable_(pliable),
      finder_(finder),
      noise_(tuning.noise * std::lerp(1.0, kLastNoise, progress)),
      end_noise_(tuning.end_noise * std::lerp(1.0, kLastEndNoise, progress)),
      slide_heat_(std::pow(kLastSlideHeat, progress)),
      starts_(StartsIn(plan_, region)),
      next_(random.Below(starts_.size() + 1)) {}

void Rerouter::TryChange(search::Random& random, double allowance) {
  if (starts_.empty()) return;
  if (++next_ >= starts_.size()) next_ = 0;
  const auto lead = [&] { return plan_.Trace(0, starts_[next_], plan_.whole(), random); };
  if (random.Chance(tuning_.retime)) RetimeTrains(lead(), region_, plan_, random);
  if (random.Chance(tuning_.slide)) {
    const Route route = lead();
    SlideTrain(route, -slide_heat_ * std::log(random.Unit()), region_, plan_, random);
  }
  const int old_cost = plan_.cost();
  Ruin ruin(lead(), tuning_, region_, plan_, random);
  if (old_cost - plan_.cost() < std::ssize(ruin.removed()) && random.Chance(tuning_.skip))
    return ruin.Restore();
  Vacancies vacancies(ruin, layout_, ruin.period().last == plan_.phases() ? pliable_ : Window(),
                      random);
  if (Recreate(ruin, vacancies, old_cost + allowance, random)) return;
  vacancies.RestoreLayout();
  ruin.Restore();
}

// A search that is wide and deep enough to find the old route again, and a little more.
RouteFinder::Request Rerouter::RequestLike(const Route& route, Period period, double room,
                                           search::Random& random) const {
  RouteFinder::Request request{.colour = route.colour,
                               .start = route.At(period.first),
                               .period = period,
                               .noise = noise_,
                               .depth = 0};
  int steps = 0;
  route.ForEachLeg(period, [&](int phase) {
    request.window.Include(phase, route.At(phase));
    steps += std::abs(route.Steps(phase));
    const PhasePlan::Planes planes = plan_.planes(phase, route.colour);
    const int end = plan_.IndexOf(route.At(phase + 1).Turned());
    request.depth = std::max(request.depth, std::abs(planes.flow[end] - planes.own_flow[end]));
  });
  request.depth += random.Below(3);
  request.window.Include(period.last, route.At(period.last));
  request.window.Widen(1 + static_cast<int>(tuning_.margin * (random.Unit() + random.Unit())),
                       region_);
  request.reach = std::min(room, steps + 4.0);
  return request;
}

bool Rerouter::Recreate(const Ruin& ruin, Vacancies& vacancies, double max_cost,
                        search::Random& random) {
  const Period period = ruin.period();
  const int count = static_cast<int>(ruin.removed().size());
  std::array<uint8_t, Ruin::kMaxRoutes> order;
  std::iota(order.begin(), order.end(), 0);
  random.Shuffle(std::span(order).first(count));
  // A piece whose removal cost moves may well win them back.
  const auto windfall_of = [](const Ruin::Removed& piece) { return std::max(-piece.saving, 0); };
  int windfall = 0;
  for (const Ruin::Removed& piece : ruin.removed()) windfall += windfall_of(piece);

  std::array<Route, Ruin::kMaxRoutes> routes;
  int added = 0;
  for (; added < count && plan_.cost() <= max_cost + windfall; ++added) {
    const Ruin::Removed& old = ruin.removed()[order[added]];
    windfall -= windfall_of(old);
    const double room = max_cost + windfall - plan_.cost();
    RouteFinder::Request request = RequestLike(old.route, period, room, random);
    request.leg_cost = tuning_.leg_cost * random.Unit() * std::sqrt(count - 1 - added);
    vacancies.IncludeIn(request.window, request.colour);
    finder_.Search(plan_, request, random);
    const std::optional<Spot> end = vacancies.Claim(
        finder_,
        {.limit = finder_.CostOfMoves(room + 1),
         .noise = static_cast<int>(end_noise_ * finder_.move_cost()),
         .shunned = added == 0 && random.Below(2) == 0 ? old.route.At(period.last) : Spot{},
         .rejoins = static_cast<int>(tuning_.rejoin + random.Unit())});
    if (!end) break;
    routes[added] = finder_.RouteTo(plan_, *end);
    plan_.Add(routes[added], period);
  }
  if (added == count && plan_.cost() <= max_cost) return true;
  while (added-- > 0) plan_.Remove(routes[added], period);
  return false;
}

}  // namespace shunt::piecemover
