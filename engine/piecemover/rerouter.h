// The state that is annealed on the true move count: a sketch, changed by removing a few routes and
// adding them again by shortest paths.

#pragma once

#include <vector>

#include "engine/piecemover/route_finder.h"
#include "engine/piecemover/ruin.h"
#include "engine/piecemover/sketch.h"
#include "engine/piecemover/tuning.h"
#include "engine/piecemover/vacancies.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

class Rerouter {
 public:
  // Routes change only within `region`, and the layout only within `pliable`. `progress` is from 0
  // to 1 through the schedule.
  Rerouter(Sketch& sketch, const Tuning& tuning, const Window& region, const Window& pliable,
           double progress, RouteFinder& finder, search::Random& random);

  void TryChange(search::Random& random, double allowance);

 private:
  [[nodiscard]] RouteFinder::Request RequestLike(const Route& route, Period period, double room,
                                                 search::Random& random) const;
  bool Recreate(const Ruin& ruin, Vacancies& vacancies, double max_cost, search::Random& random);

  PhasePlan& plan_;
  Layout& layout_;
  const Tuning& tuning_;
  Window region_;
  Window pliable_;
  RouteFinder& finder_;
  double noise_;
  double end_noise_;
  double slide_heat_;
  std::vector<Spot> starts_;  // In an order that keeps successive changes in the cache.
  size_t next_;
};

}  // namespace shunt::piecemover
