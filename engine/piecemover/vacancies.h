// Where the pieces of a ruin may end.
//
// The cells that they left stay in the layout as vacancies, so each colour stays connected. A piece
// either fills a vacancy, or adds a cell beside its colour in exchange for one that can be spared.

#pragma once

#include <array>
#include <optional>
#include <utility>

#include "engine/piecemover/layout.h"
#include "engine/piecemover/route_finder.h"
#include "engine/piecemover/ruin.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

class Vacancies {
 public:
  // Costs are the route finder's.
  struct Terms {
    int limit;
    int noise;     // The most that is added to a cost at random.
    Spot shunned;  // Costs two moves more, so that the piece tries something new.
    int rejoins;   // How many cells to try that might close a loop.
  };

  // The layout may change within `pliable`, which is empty if the ruin's period ends early.
  Vacancies(const Ruin& ruin, Layout& layout, const Window& pliable, search::Random& random);

  void IncludeIn(Window& window, Colour colour) const;

  // Takes the cheapest end for the piece that the finder has searched for.
  std::optional<Spot> Claim(const RouteFinder& finder, Terms terms);

  void RestoreLayout();

 private:
  struct Vacancy {
    Spot spot;
    Colour colour;
  };

  void Release(Colour only, int effort);
  void Set(Spot spot, Colour colour);
  int Blur(Spot spot, int cost, const RouteFinder& finder, const Terms& terms);
  void ForEachBeside(const RouteFinder& finder, int sides, const int& limit, auto visit) const;
  std::optional<Spot> FindExtension(const RouteFinder& finder, Terms terms, int to_beat);
  std::optional<Spot> FindBypass(const RouteFinder& finder, Terms terms, int to_beat);

  int layer_;
  Layout& layout_;
  Window pliable_;
  search::Random& random_;
  std::array<Vacancy, Ruin::kMaxRoutes> vacancies_;
  int count_ = 0;
  std::array<int8_t, kMaxColours + 1> released_{};
  std::array<Vacancy, 2 * Ruin::kMaxRoutes> undo_;
  int changes_ = 0;
};

}  // namespace shunt::piecemover
