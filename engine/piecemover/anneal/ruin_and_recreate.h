// Large-neighbourhood search, or ruin and recreate (Schrimpf and others, 2000): the state that is
// annealed on the true move count. A change removes a few routes and adds them again by shortest
// paths.
//
// Invariant: between changes every piece has a whole route, the layout is where they end, and each
// colour is connected in it. A change that is refused leaves both as they were.

#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/piecemover/anneal/ruin.h"
#include "engine/piecemover/anneal/solution.h"
#include "engine/piecemover/anneal/vacancies.h"
#include "engine/piecemover/timetable/dispatcher.h"
#include "engine/piecemover/timetable/route_finder.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

struct RecreateTuning {
  double margin;        // Cells searched around the old route.
  double noise;         // On the cost of each end, at first, in moves.
  double bypass_tries;  // Cells tried that would let a colour be cut and joined elsewhere.
};

class RuinAndRecreate {
 public:
  struct Scope {
    Window region;         // Routes change only within this,
    Window layout_window;  // and the layout only within this.
    double progress;       // From 0 to 1 through the schedule.
    bool strict;           // Whether to refuse a change that makes a deadlock.
  };

  RuinAndRecreate(Solution& solution, const RuinTuning& ruin, const RecreateTuning& tuning,
                  const Scope& scope, RouteFinder& finder, search::Random& random);

  void TryChange(search::Random& random, double allowance);

 private:
  [[nodiscard]] Window WindowAround(const Route& route, search::Random& random) const;
  bool Recreate(Vacancies& vacancies, int max_cost, search::Random& random);
  bool Deadlocks();
  void Review();

  [[nodiscard]] std::span<const Route> added() const { return std::span(added_).first(count_); }

  Timetable& timetable_;
  Layout& layout_;
  const RecreateTuning& tuning_;
  Window region_;
  Window layout_window_;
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
