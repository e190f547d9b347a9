// Takes a few routes that belong together out of a plan.

#pragma once

#include <array>
#include <optional>
#include <span>

#include "engine/piecemover/phase_plan.h"
#include "engine/piecemover/route.h"
#include "engine/piecemover/tuning.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

class Ruin {
 public:
  static constexpr int kMaxRoutes = 32;

  struct Removed {
    Route route;
    int saving;
  };

  // `lead` is a whole route of the plan, and is the first to go. Routes that leave `region` stay,
  // so there may be none.
  Ruin(const Route& lead, const Tuning& tuning, const Window& region, PhasePlan& plan,
       search::Random& random);

  [[nodiscard]] Period period() const { return period_; }
  [[nodiscard]] std::span<const Removed> removed() const {
    return std::span(removed_).first(count_);
  }

  // Puts the routes back.
  void Restore();

 private:
  // Between a spot and the next position.
  struct Edge {
    int phase;
    Spot spot;
  };

  std::optional<Edge> PickEdge(const Route& route);
  void PickPeriod(int phase);
  bool Take(const Route& route);
  bool TakeAt(int layer, Spot spot);
  void TakeTrain(Edge edge);
  void TakeCompany(int wanted, int layer);
  void TakeFellowTraveller(const Route& route);
  void TakeNeighbour(const Route& route, int layer, int radius);
  void TakeAdjoining(const Route& route);

  const Window& region_;
  PhasePlan& plan_;
  search::Random& random_;
  Period period_;
  std::array<Removed, kMaxRoutes> removed_;
  int count_ = 0;
};

}  // namespace shunt::piecemover
