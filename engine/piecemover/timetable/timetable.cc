#include "engine/piecemover/timetable/timetable.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace shunt::piecemover {
namespace {

using ByDirection = Timetable::ByDirection;

constexpr Slots kMovingSlots = After(0) & Before(kLastSlot);

constexpr std::array<ByDirection, 4> kHeadings = {
    {{kAllSlots, 0, 0, 0}, {0, kAllSlots, 0, 0}, {0, 0, kAllSlots, 0}, {0, 0, 0, kAllSlots}}};

void Head(ByDirection& slots, Slots span, Direction direction) {
  for (int way = 0; way < 4; ++way) {
    slots[way] ^= (slots[way] ^ kHeadings[IndexOf(direction)][way]) & span;
  }
}

void HeadAsIn(ByDirection& slots, Slots span, int slot) {
  for (Slots& way : slots) way ^= (way ^ -(way >> slot & 1)) & span;
}

template <bool kAdd>
void ToggleArrival(const Step& step, Timetable::Cell& cell, Timetable::Log& log) {
  assert(Has(log.arrivals, step.slot) != kAdd);
  const Slots span = Before(step.slot) & ~Before(Latest((log.arrivals & Before(step.slot)) | 1));
  log.arrivals ^= Only(step.slot);
  log.no_shove = (log.no_shove & ~Only(step.slot)) | Slots{kAdd && step.no_shove} << step.slot;
  kAdd ? Head(cell.next, span, step.direction) : HeadAsIn(cell.next, span, step.slot);
}

template <bool kAdd>
void ToggleDeparture(const Step& step, Timetable::Cell& cell, Timetable::Log& log) {
  assert(Has(cell.departures, step.slot) != kAdd);
  const Slots later = cell.departures & After(step.slot);
  const Slots span = ((later & -later) - 1) & ~Before(step.slot);
  cell.departures ^= Only(step.slot);
  kAdd ? Head(log.last, span, step.direction) : HeadAsIn(log.last, span, step.slot - 1);
}

}  // namespace

Timetable::Timetable(int size, int colours)
    : lattice_(size),
      colours_(colours),
      cells_(lattice_.cells()),
      logs_(cells_.size()),
      other_colours_(colours * cells_.size()) {
  for (int cell = 0; cell < lattice_.cells(); ++cell) cells_[cell].square = lattice_.SquareOf(cell);
  lattice_.ForEachCell(lattice_.board(), [this](int cell) { Recount(cell); });
}

Colour Timetable::ColourAt(Stop stop) const {
  int colour = 0;
  for (int each = 1; each <= colours_; ++each) {
    colour += Has(other_colours(each)[stop.cell], stop.slot) ? 0 : each;
  }
  return colour;
}

// Brings up to date all that follows from the cell's steps, and returns the change in its cost.
[[gnu::always_inline]] inline int Timetable::Recount(int cell) {
  Cell& here = cells_[cell];
  Log& log = logs_[cell];
  const Slots empty = ~here.occupied;
  const Slots was_occupied = here.occupied << 1;
  Slots in_train = 0;
  Slots relayed_straight = 0;
  for (int way = 0; way < 4; ++way) {
    in_train |= here.next[way] & log.last[way];
    relayed_straight |= here.next[way] << 1 & log.last[way];
  }
  in_train &= empty;
  here.waitable = empty & ~((log.arrivals ^ here.departures) & ~was_occupied);
  log.shoves = log.arrivals & ~log.no_shove & (in_train << 1 | (relayed_straight & Relays(cell)));

  const Slots open = kMovingSlots & ~log.arrivals & ~(here.departures & was_occupied);
  for (int way = 0; way < 4; ++way) {
    Cell& behind = cells_[cell - lattice_.offsets()[way]];
    const Slots follows = log.last[way] << 1 & empty;
    behind.clear[way] = open & (follows | ~in_train);
    behind.marked[way] = open & (follows ^ in_train);
  }
  const int cost = Count(here.departures) - Count(log.shoves);
  return cost - std::exchange(log.cost, cost);
}

template <bool kAdd>
int Timetable::Change(const Route& route) {
  const int length = route.length();
  int change = 0;
  for (int count = 0; count <= length; ++count) {
    const int cell = route.CellAfter(count);
    Cell& here = cells_[cell];
    Log& log = logs_[cell];
    const Slots was_busy = here.occupied | here.departures | log.arrivals;
    int since = route.start.slot;
    Slots until = route.end.slot == kLastSlot ? kAllSlots : Before(route.end.slot);
    if (count > 0) {
      ToggleArrival<kAdd>(route.steps[count - 1], here, log);
      since = route.steps[count - 1].slot;
    }
    if (count < length) {
      ToggleDeparture<kAdd>(route.steps[count], here, log);
      until = Before(route.steps[count].slot);
    }
    const Slots stay = until & ~Before(since);
    assert((here.occupied & stay) == (kAdd ? 0 : stay));
    here.occupied ^= stay;
    if (kAdd) here.fences &= ~(1U << route.colour);
    const Slots changed = was_busy ^ (here.occupied | here.departures | log.arrivals);
    for (int colour = 1; colour <= colours_; ++colour) {
      other_colours_[(colour - 1) * cells_.size() + cell] ^= colour == route.colour ? 0 : changed;
    }
    change += Recount(cell);
  }
  cost_ += change;
  return change;
}

int Timetable::Add(const Route& route) { return Change<true>(route); }

int Timetable::Remove(const Route& route) { return Change<false>(route); }

void Timetable::Clear() {
  lattice_.ForEachCell(lattice_.board(), [this](int cell) {
    Cell& here = cells_[cell];
    if ((here.occupied | here.departures) == 0) return;
    here.next = {};
    here.occupied = here.departures = 0;
    logs_[cell] = {};
    Recount(cell);
  });
  std::ranges::fill(other_colours_, 0);
  cost_ = 0;
}

void Timetable::Fence(int cell, Colour colour) {
  cells_[cell].fences |= 1U << colour;
  has_fences_ = true;
}

void Timetable::RemoveFences() {
  if (!std::exchange(has_fences_, false)) return;
  for (Cell& cell : cells_) cell.fences = 0;
}

void Timetable::ForbidShove(Stop arrival) {
  logs_[arrival.cell].no_shove |= Only(arrival.slot);
  cost_ += Recount(arrival.cell);
}

void Timetable::Adopt(const Timetable& copy, const Window& region) {
  lattice_.ForEachCell(region, [&](int cell) {
    cells_[cell].next = copy.cells_[cell].next;
    cells_[cell].occupied = copy.cells_[cell].occupied;
    cells_[cell].departures = copy.cells_[cell].departures;
    cells_[cell].fences = copy.cells_[cell].fences;
    cost_ += copy.logs_[cell].cost - logs_[cell].cost;
    logs_[cell] = copy.logs_[cell];
    for (size_t index = cell; index < other_colours_.size(); index += cells_.size()) {
      other_colours_[index] = copy.other_colours_[index];
    }
    Recount(cell);
  });
}

}  // namespace shunt::piecemover
