// The cheapest ways to add one piece to a timetable: a breadth-first search over cells and slots
// with steps that cost 0, 1 or 2 (Dial's algorithm), which carries all the slots at once as the
// bits of a word. Invariant: after Advance(), every cell and slot that costs at most cost() is in a
// Reach.
//
// A step costs one move, less one if the next piece to enter the cell that it leaves will shove it,
// less one if it shoves a piece itself, and plus one if it parts a train. The search counts a step
// that would save a move as free, and waiting as free too, so the true cost may differ a little.

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/piecemover/lattice.h"
#include "engine/piecemover/timetable/route.h"
#include "engine/piecemover/timetable/slots.h"
#include "engine/piecemover/timetable/timetable.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

class RouteFinder {
 public:
  // A way to be on a cell in slots that no cheaper way reached.
  struct Reach {
    Slots entries;
    Slots slots;  // The entries, and those that it can wait for.
    int parent;
    int16_t cell;
    Direction heading;
  };

  // The timetable must stay as it is until the last call for this search.
  void Begin(const Timetable& timetable, Colour colour, Stop start, const Window& window,
             search::Random& random);

  // For this search, before it has advanced.
  void IgnoreFences() { fence_ = 0; }

  // Finds all that costs one move more than before, starting with none. False if nothing is left.
  bool Advance();

  [[nodiscard]] int cost() const { return cost_; }
  [[nodiscard]] std::span<const Reach> newest() const {
    return std::span(reaches_).subspan(newest_, count_ - newest_);
  }
  // The one of the newest from which the piece can leave in the stop's slot, or stay to the end.
  [[nodiscard]] const Reach* Find(Stop end) const {
    const Slots seen = seen_[end.cell][0] | seen_[end.cell][1];
    return (seen & (Only(end.slot - 1) | Only(end.slot))) == 0 ? nullptr : FindAmongNewest(end);
  }

  // Writes a route that waits as seldom as it can. False if it would cross itself within one slot.
  bool RouteTo(const Reach& reach, int last_slot, search::Random& random, Route& route,
               Slots preferred = kAllSlots);

 private:
  class Frontier;

  [[nodiscard]] const Reach* FindAmongNewest(Stop end) const;
  // The slots in which the piece may enter, to stay until the slot.
  [[nodiscard]] Slots EntriesFor(const Reach& reach, int slot) const;
  [[nodiscard]] Slots Waitable(int cell) const {
    return (*timetable_)[cell].waitable & ~other_colours_[cell];
  }
  bool CrossesItself(const Route& route);

  const Timetable* timetable_ = nullptr;
  const Slots* other_colours_ = nullptr;
  Colour colour_ = kEmpty;
  unsigned fence_ = 0;
  Stop start_;
  Window window_;
  bool mirrored_ = false;  // Which side of a heading is tried first.
  int cost_ = 0;

  std::vector<Reach> reaches_;
  int newest_ = 0;
  int count_ = 0;
  std::vector<int> parting_;  // Reaches beside a train, whose step through it costs two moves.
  // By cell and axis, since going on through a relay is free and turning there is not.
  std::vector<std::array<Slots, 2>> seen_;
  std::vector<Slots> crossed_;  // By cell; 0 between calls.
};

}  // namespace shunt::piecemover
