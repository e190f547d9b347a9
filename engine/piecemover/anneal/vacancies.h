// Where the pieces of a ruin may end.
//
// The cells that they left stay in the layout as *vacancies*. Invariant: each colour, with its
// vacancies, is connected; and it has a vacancy or a *credit* for each route still to be added. So
// it is connected when the last is in. A piece may end in three ways:
//   Fill    On a vacancy. Where only a part of a route was removed, the rest of it is a vacancy
//           that must be filled in time.
//   Extend  On any cell beside its colour, for a credit. One is earned by dropping a vacancy that
//           the colour does not need to stay connected.
//   Bypass  On a cell that closes a loop through a vacancy, which can then be dropped.

#pragma once

#include <array>
#include <optional>
#include <span>

#include "engine/piecemover/anneal/ruin.h"
#include "engine/piecemover/grid/layout.h"
#include "engine/piecemover/timetable/route_finder.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

class Vacancies {
 public:
  // In moves.
  struct Terms {
    int limit;
    double noise;      // The most that is added to a cost at random.
    int bypass_tries;  // How many cells to try that might close a loop.
  };

  struct End {
    const RouteFinder::Reach* reach;
    int slot;
  };

  // The layout may change within `layout_window`.
  Vacancies(const Ruin& ruin, const Timetable& timetable, Layout& layout,
            const Window& layout_window, search::Random& random);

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
  struct PricedEnd {
    double cost;
    End end;
  };
  class EndChoice;

  [[nodiscard]] std::span<Vacancy> open() { return std::span(vacancies_).first(count_); }
  void DropSpareVacancies(Colour only, int effort);
  void Set(int cell, Colour colour);
  void ForEachFinalCell(Colour colour, auto visit);
  void OfferVacancies(const RouteFinder& finder, const Route& old, EndChoice& choice);
  void OfferNewCells(const RouteFinder& finder, Colour colour, bool extends, EndChoice& choice);
  std::optional<End> FindBypass(Colour colour, std::span<PricedEnd> ends, int tries);

  const Timetable& timetable_;
  Layout& layout_;
  Window layout_window_;
  search::Random& random_;
  std::array<Vacancy, Ruin::kMaxRoutes> vacancies_;
  int count_ = 0;
  std::array<int8_t, kMaxColours + 1> credits_{};
  std::array<std::pair<int, Colour>, 2 * Ruin::kMaxRoutes> undo_;
  int changes_ = 0;
};

}  // namespace shunt::piecemover
