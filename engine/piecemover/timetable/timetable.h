// A plan as single steps in time slots, as if no piece ever pushed another: a reservation table, as
// in multi-agent path finding.
//
// A step needs no move of its own if the next piece to enter its cell comes in the same direction:
// it can wait to be *shoved*. So the cost is the steps less the shoves, which each cell can count
// by itself, and a piece may join a train at any place without disturbing the rest. A piece that
// waits may hold up the very one that it waits for; dispatcher.h finds such deadlocks.
//
// In one slot a cell has at most one arrival and one departure, of one colour. If it has both and
// is empty, the piece passes straight through. If it has both and is occupied, the two pieces
// *relay*: one takes the other's place. Pieces have no identity, so a route may pass through its
// own colour.
//
// Invariant: cost() is the number of departures less the number of shoves, over all cells.

#pragma once

#include <array>
#include <vector>

#include "engine/piecemover/lattice.h"
#include "engine/piecemover/timetable/route.h"
#include "engine/piecemover/timetable/slots.h"

namespace shunt::piecemover {

class Timetable {
 public:
  using ByDirection = std::array<Slots, 4>;

  // What a search reads of a cell, in two cache lines.
  struct alignas(64) Cell {
    ByDirection next{};  // After these slots, the next arrival heads this way.
    // A step this way in a slot that is `clear` parts no train; if it is also `marked`, it shoves a
    // piece that had no one behind it. If it is only `marked` it parts a train. If neither, the
    // neighbour is busy.
    ByDirection clear{};
    ByDirection marked{};
    Slots occupied = 0;          // After the slot.
    Slots waitable = kAllSlots;  // Empty, and with no route cut off in the slot.
    Slots departures = 0;
    Square square;
    uint16_t fences = 0;  // A bit for each colour whose new routes should keep off it.
  };

  // The rest of a cell.
  struct alignas(64) Log {
    ByDirection last{};  // By these slots, the last departure headed this way.
    Slots arrivals = 0;
    Slots no_shove = 0;  // The arrivals that must not shove.
    Slots shoves = 0;    // The arrivals that push the departure before them.
    int cost = 0;
  };

  // With no pieces. Colours are numbered from 1 to `colours`.
  Timetable(int size, int colours);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] int cost() const { return cost_; }

  [[nodiscard]] const Cell& operator[](int cell) const { return cells_[cell]; }
  [[nodiscard]] const Log& log(int cell) const { return logs_[cell]; }
  // By cell: the slots in which any other colour stands or moves there.
  [[nodiscard]] const Slots* other_colours(Colour colour) const {
    return &other_colours_[static_cast<size_t>(colour - 1) * cells_.size()];
  }

  // Each of these needs such a piece, arrival or departure.
  [[nodiscard]] Colour ColourAt(Stop stop) const;
  [[nodiscard]] Direction HeadingIn(Stop arrival) const {
    return DirectionIn(cells_[arrival.cell].next, arrival.slot - 1);
  }
  [[nodiscard]] Direction HeadingOut(Stop departure) const {
    return DirectionIn(logs_[departure.cell].last, departure.slot);
  }
  [[nodiscard]] Step StepFrom(Stop departure) const {
    const Direction direction = HeadingOut(departure);
    return {static_cast<int16_t>(departure.cell), static_cast<int16_t>(departure.slot), direction,
            Has(logs_[departure.cell + lattice_.Offset(direction)].no_shove, departure.slot)};
  }

  [[nodiscard]] Slots Relays(int cell) const {
    return cells_[cell].departures & cells_[cell].occupied;
  }
  // Whether a part of a route has been removed up to, or from, this departure or arrival.
  [[nodiscard]] bool IsCutOff(Stop stop) const {
    return !Has(cells_[stop.cell].occupied | cells_[stop.cell].waitable, stop.slot);
  }

  // These return the change in cost. The route to add must be free of other pieces.
  int Add(const Route& route);
  int Remove(const Route& route);

  void Clear();

  // A fence lasts until a route of its colour is added over it, or all are removed.
  void Fence(int cell, Colour colour);
  void RemoveFences();
  [[nodiscard]] bool has_fences() const { return has_fences_; }

  // Gives up the arrival's shove, for as long as its step stays in the timetable.
  void ForbidShove(Stop arrival);

  // Takes over the region from a copy of this timetable that has changed nowhere else.
  void Adopt(const Timetable& copy, const Window& region);

 private:
  static Direction DirectionIn(const ByDirection& slots, int slot) {
    return static_cast<Direction>(((slots[1] | slots[3]) >> slot & 1) |
                                  ((slots[2] | slots[3]) >> slot & 1) << 1);
  }

  template <bool kAdd>
  int Change(const Route& route);
  int Recount(int cell);

  Lattice lattice_;
  int colours_;
  std::vector<Cell> cells_;
  std::vector<Log> logs_;
  std::vector<Slots> other_colours_;
  int cost_ = 0;
  bool has_fences_ = false;
};

}  // namespace shunt::piecemover
