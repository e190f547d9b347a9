#include "engine/piecemover/anneal/ruin_and_recreate.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace shunt::piecemover {
namespace {

constexpr double kLastNoise = 0.15;  // What is left of it at the end of the schedule.
constexpr int kLongestDetour = 4;

// Where the pieces start and end.
std::vector<Stop> RestsIn(const Timetable& timetable, const Window& region, bool skips_idle) {
  constexpr int kBand = 12;
  std::vector<Stop> rests;
  for (int top = region.rows.low; top <= region.rows.high; top += kBand) {
    for (int column = region.columns.low; column <= region.columns.high; ++column) {
      for (int row = top; row < top + kBand && row <= region.rows.high; ++row) {
        const int cell = timetable.lattice().CellOf(Square::At(row, column));
        if (skips_idle && (timetable[cell].departures | timetable.log(cell).arrivals) == 0)
          continue;
        for (const int slot : {0, kLastSlot}) {
          if (Has(timetable[cell].occupied, slot)) rests.push_back({cell, slot});
        }
      }
    }
  }
  return rests;
}

// A hash of the steps, whoever takes them and when.
uint64_t Footprint(std::span<const Route> routes) {
  uint64_t hash = 0;
  for (const Route& route : routes) {
    for (const Step& step : route.steps)
      hash += search::Mix(4 * step.from + IndexOf(step.direction));
  }
  return hash;
}

}  // namespace

RuinAndRecreate::RuinAndRecreate(Solution& solution, const RuinTuning& ruin,
                                 const RecreateTuning& tuning, const Scope& scope,
                                 RouteFinder& finder, search::Random& random)
    : timetable_(solution.timetable),
      layout_(solution.layout),
      tuning_(tuning),
      region_(scope.region),
      layout_window_(scope.layout_window),
      finder_(finder),
      ruin_(timetable_, ruin, scope.region, random),
      noise_(tuning.noise * std::lerp(1.0, kLastNoise, scope.progress)),
      rests_(RestsIn(timetable_, scope.region, ruin.skips_idle)),
      next_(random.Below(rests_.size() + 1)) {
  if (scope.strict) dispatcher_.emplace(timetable_);
}

void RuinAndRecreate::TryChange(search::Random& random, double allowance) {
  if (rests_.empty()) return;
  if (++next_ >= rests_.size()) next_ = 0;
  const int old_cost = timetable_.cost();
  ruin_.Make(rests_[next_]);
  if (ruin_.routes().empty()) return;
  Vacancies vacancies(ruin_, timetable_, layout_, layout_window_, random);
  // A change that only retimes its routes is not worth the search for a deadlock.
  const bool wanted = Recreate(vacancies, old_cost + static_cast<int>(allowance), random) &&
                      !(dispatcher_ && timetable_.cost() == old_cost &&
                        Footprint(added()) == Footprint(ruin_.routes()));
  if (wanted && !Deadlocks()) return;
  for (int index = count_ - 1; index >= 0; --index) timetable_.Remove(added_[index]);
  vacancies.RestoreLayout();
  ruin_.Restore();
  if (wanted) Review();
}

void RuinAndRecreate::Review() {
  dispatcher_->Review(added());
  dispatcher_->Review(ruin_.routes());
}

bool RuinAndRecreate::Deadlocks() {
  if (!dispatcher_) return false;
  Review();
  return dispatcher_->FindsDeadlockAlong(added()) ||
         dispatcher_->FindsDeadlockAlong(ruin_.routes());
}

// Wide enough to find the old route again, and a little more.
Window RuinAndRecreate::WindowAround(const Route& route, search::Random& random) const {
  Window window;
  for (int count = 0; count <= route.length(); ++count) {
    window.Include(timetable_[route.CellAfter(count)].square);
  }
  window.Widen(1 + static_cast<int>(tuning_.margin * (random.Unit() + random.Unit())), region_);
  return window;
}

bool RuinAndRecreate::Recreate(Vacancies& vacancies, int max_cost, search::Random& random) {
  const int count = static_cast<int>(ruin_.routes().size());
  std::array<uint8_t, Ruin::kMaxRoutes> order;
  std::iota(order.begin(), order.end(), 0);
  random.Shuffle(std::span(order).first(count));
  // A piece that cost moves before is unlikely to come free now.
  const auto reserve_for = [this](int index) { return ruin_.saving(index) > 0 ? 1 : 0; };
  int reserve = 0;
  for (int index = 0; index < count; ++index) reserve += reserve_for(index);

  for (count_ = 0; count_ < count && timetable_.cost() + reserve <= max_cost; ++count_) {
    const Route& old = ruin_.routes()[order[count_]];
    reserve -= reserve_for(order[count_]);
    Window window = WindowAround(old, random);
    vacancies.IncludeIn(window, old.colour);
    finder_.Begin(timetable_, old.colour, old.start, window, random);
    // One more than there is room for, since the search may overrate a route.
    const int room = max_cost - reserve - timetable_.cost() + 1;
    const std::optional<Vacancies::End> end =
        vacancies.Claim(finder_, old,
                        {.limit = std::min(room, old.length() + kLongestDetour),
                         .noise = noise_,
                         .bypass_tries = static_cast<int>(tuning_.bypass_tries + random.Unit())});
    if (!end || !finder_.RouteTo(*end->reach, end->slot, random, added_[count_])) break;
    timetable_.Add(added_[count_]);
  }
  return count_ == count && timetable_.cost() <= max_cost;
}

}  // namespace shunt::piecemover
