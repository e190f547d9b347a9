#pragma once

#include <utility>
#include <vector>

#include "engine/piecemover/timetable/timetable.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// A timetable kept as its plain routes, with everything worked out from the rules each time.
class SlowTimetable {
 public:
  explicit SlowTimetable(int size) : lattice_(size) {}

  void Add(Route route) { routes_.push_back(std::move(route)); }
  [[nodiscard]] const std::vector<Route>& routes() const { return routes_; }

  struct Event {
    int slot;
    Colour colour;
    Direction direction;
    bool arrives;
  };

  // The colour on the cell after the slot.
  [[nodiscard]] Colour Occupant(Stop stop) const {
    for (const Route& route : routes_) {
      int count = 0;
      while (count < route.length() && route.steps[count].slot <= stop.slot) ++count;
      if (route.CellAfter(count) == stop.cell) return route.colour;
    }
    return kEmpty;
  }

  // In the order in which they happen.
  [[nodiscard]] std::vector<Event> Events(int cell) const {
    std::vector<Event> events;
    for (const Route& route : routes_) {
      for (const Step& step : route.steps) {
        const bool arrives = step.from + lattice_.Offset(step.direction) == cell;
        if (arrives || step.from == cell) {
          events.push_back({step.slot, route.colour, step.direction, arrives});
        }
      }
    }
    std::ranges::sort(events, {}, [&](const Event& event) {
      return std::pair(event.slot, event.arrives == (Occupant({cell, event.slot - 1}) != kEmpty));
    });
    return events;
  }

  [[nodiscard]] bool CanMove(Stop stop, Colour colour) const {
    return std::ranges::none_of(Events(stop.cell),
                                [&](const Event& event) { return event.slot == stop.slot; }) &&
           (Occupant(stop) == kEmpty || Occupant(stop) == colour);
  }

  [[nodiscard]] bool CanRest(Stop stop, Colour colour) const {
    return Occupant(stop) == kEmpty &&
           std::ranges::none_of(Events(stop.cell), [&](const Event& event) {
             return event.slot == stop.slot && event.colour != colour;
           });
  }

  [[nodiscard]] bool Admits(const Route& route) const {
    for (int slot = 0, count = 0; slot <= kLastSlot; ++slot) {
      std::vector<int> walk = {route.CellAfter(count)};
      for (; count < route.length() && route.steps[count].slot == slot; ++count) {
        const int cell = route.CellAfter(count + 1);
        if (std::ranges::count(walk, cell) > 0 || !CanMove({cell, slot}, route.colour) ||
            !CanMove({walk.back(), slot}, route.colour)) {
          return false;
        }
        walk.push_back(cell);
      }
      if (!CanRest({walk.back(), slot}, route.colour)) return false;
    }
    return true;
  }

  [[nodiscard]] int Cost() const {
    int cost = 0;
    lattice_.ForEachCell(lattice_.board(), [&](int cell) {
      const std::vector<Event> events = Events(cell);
      for (size_t index = 0; index < events.size(); ++index) {
        const bool shoved =
            index + 1 < events.size() && events[index + 1].direction == events[index].direction;
        cost += !events[index].arrives && !shoved ? 1 : 0;
      }
    });
    return cost;
  }

 private:
  Lattice lattice_;
  std::vector<Route> routes_;
};

// Pieces that wander at random, as far as the rules allow.
struct RandomTimetable {
  RandomTimetable(int size, int colours, int attempts, search::Random& random)
      : fast(size, colours), slow(size) {
    const Lattice& lattice = fast.lattice();
    while (attempts-- > 0) {
      Square square = Square::At(random.Below(size), random.Below(size));
      Route route{static_cast<Colour>(random.Between(1, colours)), {lattice.CellOf(square), 0}};
      for (int slot = random.Between(1, 40); slot < kLastSlot && random.Chance(0.8);
           slot += random.Below(2) * random.Below(20)) {
        const Direction direction = random.Pick(kDirections);
        for (int steps = random.Between(1, size);
             steps > 0 && lattice.board().Contains(square.Towards(direction)); --steps) {
          route.steps.push_back({static_cast<int16_t>(lattice.CellOf(square)),
                                 static_cast<int16_t>(slot), direction});
          square = square.Towards(direction);
        }
      }
      route.end = {lattice.CellOf(square), kLastSlot};
      if (!slow.Admits(route)) continue;
      fast.Add(route);
      slow.Add(std::move(route));
    }
  }

  Timetable fast;
  SlowTimetable slow;
};

inline Board BoardAt(const Timetable& timetable, int slot) {
  Board board = Board::Empty(timetable.lattice().size());
  timetable.lattice().ForEachCell(timetable.lattice().board(), [&](int cell) {
    if (Has(timetable[cell].occupied, slot)) {
      board[timetable[cell].square] = timetable.ColourAt({cell, slot});
    }
  });
  return board;
}

}  // namespace shunt::piecemover
