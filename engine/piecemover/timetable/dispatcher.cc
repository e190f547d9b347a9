#include "engine/piecemover/timetable/dispatcher.h"

#include <algorithm>
#include <cassert>

namespace shunt::piecemover {

Dispatcher::Dispatcher(Timetable& timetable)
    : timetable_(timetable),
      feeders_(timetable.lattice().cells()),
      marks_(timetable.lattice().cells()) {
  const Lattice& lattice = timetable.lattice();
  lattice.ForEachCell(lattice.board(), [this](int cell) { Review(cell); });
}

void Dispatcher::Review(std::span<const Route> routes) {
  for (const Route& route : routes) {
    for (int count = 0; count <= route.length(); ++count) Review(route.CellAfter(count));
  }
}

void Dispatcher::Review(int cell) {
  const Timetable::Cell& here = timetable_[cell];
  const Timetable::Log& log = timetable_.log(cell);
  const std::array<int, 4>& offsets = timetable_.lattice().offsets();
  int faults = 0;
  for (int way = 0; way < 4; ++way) {
    faults += static_cast<int>(log.last[way] != 0) +
              2 * (static_cast<int>(here.next[way] != 0) & ~feeders_[cell - offsets[way]]);
  }
  const uint8_t feeder = faults <= 1 ? 1 : 0;
  if (feeders_[cell] == feeder) return;
  feeders_[cell] = feeder;
  for (int way = 0; way < 4; ++way) {
    if (log.last[way] != 0) Review(cell + offsets[way]);
  }
}

Stop Dispatcher::RearOf(Stop step, Direction direction) const {
  const int offset = timetable_.lattice().Offset(direction);
  while (feeders_[step.cell - offset] == 0) {
    const Timetable::Log& log = timetable_.log(step.cell);
    const Slots later =
        log.arrivals & (After(step.slot) | (Only(step.slot) & timetable_[step.cell].occupied));
    if ((later & -later & log.shoves) == 0) break;
    step = {step.cell - offset, Earliest(later)};
  }
  return step;
}

[[gnu::always_inline]] inline void Dispatcher::Require(Stop step) {
  if (Has(marks_[step.cell].done, step.slot)) return;
  needs_.push_back({step, static_cast<int>(open_.size()) - 1});
}

void Dispatcher::Open(Need need) {
  moves_.push_back({static_cast<int>(open_.size()), need, static_cast<int>(needs_.size())});
  const Lattice& lattice = timetable_.lattice();
  const Direction direction = timetable_.HeadingOut(need.step);
  for (Stop step = RearOf(need.step, direction);;) {
    const Timetable::Cell& here = timetable_[step.cell];
    const Slots slot = Only(step.slot);
    if (marks_[step.cell].opened == 0) marked_.push_back(step.cell);
    marks_[step.cell].opened |= slot;
    open_.push_back(step);
    if (const Slots arrivals =
            timetable_.log(step.cell).arrivals & ((slot - 1) | (slot & ~here.occupied));
        arrivals != 0) {
      const int since = Latest(arrivals);
      const int from = step.cell - lattice.Offset(timetable_.HeadingIn({step.cell, since}));
      if (feeders_[from] == 0) {
        Require({from, since});
      } else if (const Slots earlier = here.departures & (slot - 1); earlier != 0) {
        Require({step.cell, Latest(earlier)});
      }
    }
    const int to = step.cell + lattice.Offset(direction);
    const Slots ahead = timetable_[to].departures & ((slot - 1) | (slot & timetable_[to].occupied));
    if (ahead == 0) return;
    step = {to, Latest(ahead)};
    if ((timetable_.log(to).shoves & slot) == 0) return Require(step);
  }
}

void Dispatcher::Close() {
  const int first = moves_.back().first;
  if (pushes_ != nullptr) {
    pushes_->push_back({timetable_[open_[first].cell].square, timetable_.HeadingOut(open_[first])});
  }
  for (const Stop step : std::span(open_).subspan(first)) marks_[step.cell].done |= Only(step.slot);
  open_.resize(first);
  moves_.pop_back();
}

bool Dispatcher::Search(Stop step) {
  if (Has(marks_[step.cell].done, step.slot)) return true;
  Open({step, 0});
  return Resume();
}

// False on a deadlock, whose last need is then left on top.
bool Dispatcher::Resume() {
  while (!moves_.empty()) {
    if (std::ssize(needs_) == moves_.back().needs) {
      Close();
      continue;
    }
    const Need need = needs_.back();
    const Marks marks = marks_[need.step.cell];
    if (Has(marks.opened & ~marks.done, need.step.slot)) return false;
    needs_.pop_back();
    if (!Has(marks.done, need.step.slot)) Open(need);
  }
  return true;
}

// Slots never rise along a need, so in some move of the cycle a step further back holds up one
// further ahead. The one ahead is made to go by itself. No other move changes, so the search goes
// back only as far as that one.
void Dispatcher::BreakCycle() {
  const Stop closing = needs_.back().step;
  int held_by = needs_.back().by;
  auto move = moves_.rbegin();
  for (;; held_by = move->cause.by, ++move) {
    assert(move != moves_.rend());
    const auto steps = open_.begin() + move->first;
    auto wanted = std::find(steps, open_.end(), closing);
    if (wanted == open_.end()) wanted = std::find(steps, open_.end(), move->cause.step);
    if (wanted - open_.begin() > held_by) {
      timetable_.ForbidShove({wanted->cell, std::prev(wanted)->slot});
      break;
    }
  }
  const Move broken = *move;
  for (const Stop step : std::span(open_).subspan(broken.first))
    marks_[step.cell].opened &= ~Only(step.slot);
  open_.resize(broken.first);
  needs_.resize(broken.needs);
  moves_.erase(std::prev(move.base()), moves_.end());
  Open(broken.cause);
}

void Dispatcher::Forget() {
  for (const int cell : marked_) marks_[cell] = {};
  marked_.clear();
  open_.clear();
  moves_.clear();
  needs_.clear();
}

void Dispatcher::BreakDeadlocks() {
  timetable_.lattice().ForEachCell(timetable_.lattice().board(), [this](int cell) {
    const Slots departures = timetable_[cell].departures;
    if (departures == 0 || feeders_[cell] != 0) return;
    for (bool ordered = Search({cell, Latest(departures)}); !ordered; ordered = Resume())
      BreakCycle();
  });
  Forget();
}

// In each cell, whatever changed is needed by the first departure that is no earlier than the
// route's, or else by the last.
bool Dispatcher::FindsDeadlockAlong(std::span<const Route> routes) {
  const bool found = std::ranges::any_of(routes, [this](const Route& route) {
    for (int count = 0; count <= route.length(); ++count) {
      const int cell = route.CellAfter(count);
      const Slots departures = timetable_[cell].departures;
      if (departures == 0 || feeders_[cell] != 0) continue;
      const Slots later =
          departures & ~Before(count < route.length() ? route.steps[count].slot : route.end.slot);
      if (!Search({cell, later != 0 ? Earliest(later) : Latest(departures)})) return true;
    }
    return false;
  });
  Forget();
  return found;
}

Plan Dispatcher::Pushes(Timetable timetable) {
  Dispatcher dispatcher(timetable);
  std::ranges::fill(dispatcher.feeders_, 0);
  Plan plan;
  dispatcher.pushes_ = &plan;
  dispatcher.BreakDeadlocks();
  assert(std::ssize(plan) == timetable.cost());
  return plan;
}

}  // namespace shunt::piecemover
