// Takes a few routes that belong together out of a timetable (related removal; Shaw, 1998).

#pragma once

#include <array>
#include <span>

#include "engine/piecemover/lattice.h"
#include "engine/piecemover/timetable/route.h"
#include "engine/piecemover/timetable/timetable.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

struct RuinTuning {
  double extra_routes;      // The mean number that go with the first.
  double by_ends;           // The chance of choosing routes by where they end.
  bool skips_idle = false;  // Whether a ruin begins only where some piece moves.
};

class Ruin {
 public:
  static constexpr int kMaxRoutes = 32;

  // Only what lies within `region` is ever taken.
  Ruin(Timetable& timetable, const RuinTuning& tuning, const Window& region, search::Random& random)
      : timetable_(timetable), tuning_(tuning), region_(region), random_(random) {}

  // Forgets the last ruin, and makes a new one around the route of the piece that starts or ends on
  // the stop. It may be empty.
  void Make(Stop rest);

  [[nodiscard]] std::span<const Route> routes() const { return std::span(routes_).first(count_); }
  [[nodiscard]] int saving(int index) const { return savings_[index]; }

  // Puts the routes back.
  void Restore();

 private:
  bool Take(Stop stop);
  void TakeEnding(int cell);
  void TakeAny(int cell);
  void TakeRelated(int wanted, int focus, bool by_ends);
  int Near(int cell, int radius);

  Timetable& timetable_;
  const RuinTuning& tuning_;
  Window region_;
  search::Random& random_;
  std::array<Route, kMaxRoutes> routes_;
  std::array<int, kMaxRoutes> savings_{};
  int count_ = 0;
};

}  // namespace shunt::piecemover
