// Where the pieces of a ruin may end.
//
// The cells that they left stay in the layout as vacancies, so each colour stays connected. A piece
// either fills a vacancy, or adds a cell beside its colour in exchange for one that can be spared.
// Where only a part of a route was removed, the rest of it is a vacancy that must be filled in
// time.

#pragma once

#include <array>
#include <optional>
#include <span>

#include "engine/piecemover/layout.h"
#include "engine/piecemover/route_finder.h"
#include "engine/piecemover/ruin.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

class Vacancies {
 public:
  // In moves.
  struct Terms {
    int limit;
    double noise;  // The most that is added to a cost at random.
    int rejoins;   // How many cells to try that might close a loop.
  };

  struct End {
    const RouteFinder::Reach* reach;
    int slot;
  };

  // The layout may change within `pliable`.
  Vacancies(const Ruin& ruin, const Timetable& timetable, Layout& layout, const Window& pliable,
            search::Random& random);

  void IncludeIn(Window& window, Colour colour) const;

  // Runs the search that the finder has begun for one of the ruin's routes, and takes its cheapest
  // end.
  std::optional<End> Claim(RouteFinder& finder, const Route& old, const Terms& terms);

  void RestoreLayout();

 private:
  struct Vacancy {
    Stop stop;
    Colour colour;
  };
  struct Offer {
    double cost;
    End end;
  };
  class Auction;

  [[nodiscard]] std::span<Vacancy> open() { return std::span(vacancies_).first(count_); }
  void Release(Colour only, int effort);
  void Set(int cell, Colour colour);
  void Paint(Colour colour, Colour paint);
  void BidForVacancies(const RouteFinder& finder, const Route& old, Auction& auction);
  void BidForNewCells(const RouteFinder& finder, Colour colour, bool extends, Auction& auction);
  std::optional<End> FindBypass(Colour colour, std::span<Offer> offers, int tries);

  const Timetable& timetable_;
  Layout& layout_;
  Window pliable_;
  search::Random& random_;
  std::array<Vacancy, Ruin::kMaxRoutes> vacancies_;
  int count_ = 0;
  std::array<int8_t, kMaxColours + 1> released_{};
  std::array<std::pair<int, Colour>, 2 * Ruin::kMaxRoutes> undo_;
  int changes_ = 0;
};

}  // namespace shunt::piecemover
