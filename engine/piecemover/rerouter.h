// The state that is annealed on the true move count: a sketch, changed by removing a few routes and
// adding them again by shortest paths.

#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/piecemover/dispatcher.h"
#include "engine/piecemover/route_finder.h"
#include "engine/piecemover/ruin.h"
#include "engine/piecemover/sketch.h"
#include "engine/piecemover/tuning.h"
#include "engine/piecemover/vacancies.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

class Rerouter {
 public:
  struct Scope {
    Window region;    // Routes change only within this,
    Window pliable;   // and the layout only within this.
    double progress;  // From 0 to 1 through the schedule.
    bool strict;      // Whether to refuse a change that makes a deadlock.
  };

  Rerouter(Sketch& sketch, const Tuning& tuning, const Scope& scope, RouteFinder& finder,
           search::Random& random);

  void TryChange(search::Random& random, double allowance);

 private:
  [[nodiscard]] Window WindowAround(const Route& route, search::Random& random) const;
  bool Recreate(Vacancies& vacancies, int max_cost, search::Random& random);
  bool Deadlocks();
  void Review();

  [[nodiscard]] std::span<const Route> added() const { return std::span(added_).first(count_); }

  Timetable& timetable_;
  Layout& layout_;
  const Tuning& tuning_;
  Window pliable_;
  RouteFinder& finder_;
  Ruin ruin_;
  std::optional<Dispatcher> dispatcher_;
  double noise_;
  std::array<Route, Ruin::kMaxRoutes> added_;
  int count_ = 0;
  std::vector<Stop> rests_;  // In an order that keeps successive changes in the cache.
  size_t next_;
};

}  // namespace shunt::piecemover
