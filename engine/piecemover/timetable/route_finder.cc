#include "engine/piecemover/timetable/route_finder.h"

#include <algorithm>
#include <utility>

namespace shunt::piecemover {
namespace {

constexpr int kNoParent = -1;
constexpr int kReachesPerCell = 8;
constexpr int kStepsPerReach = 4;

constexpr int AxisOf(int way) { return way / 2; }
constexpr int OtherAxis(int way) { return 1 - AxisOf(way); }

// The slots in which a step from `cell` that way costs at most so many moves. It costs one, less
// one if the piece is `shoved`, and what Timetable::Cell says of the neighbour.
Slots Shoved(const Timetable::Cell& cell, int way) { return cell.next[way] & ~cell.occupied; }
Slots Free(const Timetable::Cell& cell, int way, Slots shoved) {
  return cell.clear[way] & (cell.marked[way] | shoved);
}
Slots AtMostOne(const Timetable::Cell& cell, int way) {
  return cell.clear[way] | (cell.marked[way] & Shoved(cell, way));
}
Slots PartsTrain(const Timetable::Cell& cell, int way) {
  return cell.marked[way] & ~cell.clear[way];
}

}  // namespace

// The inner loops, which have no branch that depends on the timetable. Their state is copied here
// so that it can stay in registers.
class RouteFinder::Frontier {
 public:
  explicit Frontier(RouteFinder& finder)
      : cells_(&(*finder.timetable_)[0]),
        other_colours_(finder.other_colours_),
        offsets_(finder.timetable_->lattice().offsets()),
        seen_(finder.seen_.data()),
        reaches_(finder.reaches_.data()),
        end_(reaches_ + finder.count_),
        limit_(reaches_ + finder.reaches_.size() - kStepsPerReach),
        mirrored_(finder.mirrored_ ? 1 : 0),
        fence_(finder.fence_) {}

  [[nodiscard]] int count() const { return static_cast<int>(end_ - reaches_); }
  [[nodiscard]] bool full() const { return end_ >= limit_; }

  // Waits on the reach's cell, and takes every step that is free.
  void Spread(int index, const Window& window) {
    Reach& reach = reaches_[index];
    const int cell = reach.cell;
    const Timetable::Cell& here = cells_[cell];
    const Slots unfenced = (here.fences & fence_) == 0 ? reach.entries : 0;
    const Slots entries = window.Contains(here.square) ? unfenced : 0;
    const Slots rests = Onwards(entries, here.waitable & ~other_colours_[cell]);
    reach.slots = entries | (rests & ~seen_[cell][0]);
    seen_[cell][0] |= rests;
    seen_[cell][1] |= rests;
    Ride(index, cell, IndexOf(reach.heading), (entries | rests) & ~here.departures);
  }

  void Ride(int index, int cell, int heading, Slots slots) {
    const Timetable::Cell& here = cells_[cell];
#pragma GCC unroll 4
    for (int turn = 0; turn < 4; ++turn) {
      const int way = WayAfter(heading, turn);
      // Going straight on through a relay, the piece shoves the one whose place it takes.
      const Slots shoved = Shoved(here, way) | (turn == 0 ? here.occupied : 0);
      if (const Slots free = slots & Free(here, way, shoved); free != 0)
        Offer(index, cell, way, free);
    }
  }

  // Returns whether a dearer step is possible too.
  bool StepForOne(int index) {
    const int cell = reaches_[index].cell;
    const int heading = IndexOf(reaches_[index].heading);
    const Timetable::Cell& here = cells_[cell];
    const Slots slots = reaches_[index].slots & ~here.departures;
    Slots dearer = 0;
#pragma GCC unroll 4
    for (int turn = 0; turn < 4; ++turn) {
      const int way = WayAfter(heading, turn);
      Offer(index, cell, way, slots & AtMostOne(here, way));
      dearer |= PartsTrain(here, way);
    }
    return (dearer & slots) != 0;
  }

  void StepForTwo(int index) {
    const int cell = reaches_[index].cell;
    const Slots slots = reaches_[index].slots & ~cells_[cell].departures;
    for (int way = 0; way < 4; ++way) Offer(index, cell, way, slots & cells_[cell].marked[way]);
  }

 private:
  // Turns 0 to 3 are ahead, to one side, to the other and back. The straightest comes first, and so
  // wins a tie. Flipping a way's high bit changes its axis, and its low bit reverses it.
  [[nodiscard]] int WayAfter(int heading, int turn) const {
    const std::array flips = {0, 2 + mirrored_, 3 - mirrored_, 1};
    return heading ^ flips[turn];
  }

  // Adds a reach for those of the slots that are new. It is written either way, and kept if any is.
  void Offer(int parent, int from, int way, Slots slots) {
    const int cell = from + offsets_[way];
    std::array<Slots, 2>& seen = seen_[cell];
    slots &= ~other_colours_[cell] & ~seen[AxisOf(way)];
    seen[AxisOf(way)] |= slots;
    // Only in a relay does it matter along which axis the piece came.
    seen[OtherAxis(way)] |= slots & ~cells_[cell].occupied;
    end_->entries = slots;
    end_->parent = parent;
    end_->cell = static_cast<int16_t>(cell);
    end_->heading = static_cast<Direction>(way);
    end_ += slots != 0 ? 1 : 0;
  }

  const Timetable::Cell* cells_;
  const Slots* other_colours_;
  std::array<int, 4> offsets_;
  std::array<Slots, 2>* seen_;
  Reach* reaches_;
  Reach* end_;
  Reach* limit_;
  int mirrored_;
  unsigned fence_;
};

void RouteFinder::Begin(const Timetable& timetable, Colour colour, Stop start, const Window& window,
                        search::Random& random) {
  for (const Reach& reach : std::span(reaches_).first(count_)) seen_[reach.cell] = {};
  if (const size_t cells = timetable.lattice().cells(); seen_.size() < cells) {
    seen_.resize(cells);
    crossed_.resize(cells);
    reaches_.resize(kReachesPerCell * cells);
  }
  timetable_ = &timetable;
  other_colours_ = timetable.other_colours(colour);
  colour_ = colour;
  fence_ = 1U << colour;
  start_ = start;
  window_ = window;
  const int ways = random.Below(8);
  mirrored_ = ways >= 4;
  cost_ = -1;
  parting_.clear();

  const Slots entry = Only(start.slot);
  const Slots slots = Onwards(entry, Waitable(start.cell) | entry);
  seen_[start.cell] = {slots, slots};
  reaches_[0] = {entry, slots, kNoParent, static_cast<int16_t>(start.cell), kDirections[ways % 4]};
  newest_ = 0;
  count_ = 1;
}

bool RouteFinder::Advance() {
  Frontier frontier(*this);
  const int first = count_;
  if (++cost_ == 0) {
    const Slots slots = reaches_[0].slots & ~(*timetable_)[start_.cell].departures;
    frontier.Ride(0, start_.cell, IndexOf(reaches_[0].heading), slots);
  } else {
    if ((newest_ == count_ && parting_.empty()) || frontier.full()) return false;
    for (const int index : parting_) {
      if (!frontier.full()) frontier.StepForTwo(index);
    }
    parting_.resize(first - newest_ + 1);
    int* parting = parting_.data();
    for (int index = std::exchange(newest_, first); index < first && !frontier.full(); ++index) {
      *parting = index;
      parting += frontier.StepForOne(index) ? 1 : 0;
    }
    parting_.resize(parting - parting_.data());
  }
  const Window window = window_;
  int index = first;
  for (; index < frontier.count() && !frontier.full(); ++index) frontier.Spread(index, window);
  for (; index < frontier.count(); ++index) reaches_[index].slots = 0;
  count_ = frontier.count();
  return true;
}

Slots RouteFinder::EntriesFor(const Reach& reach, int slot) const {
  const Slots waits = RunUpTo(slot - 1, Waitable(reach.cell));
  const Slots entries = waits | Only(slot);
  // The slot in which a route starts need not be waitable.
  return reach.entries & (reach.parent == kNoParent ? entries | entries >> 1 : entries);
}

const RouteFinder::Reach* RouteFinder::FindAmongNewest(Stop end) const {
  const Slots due = end.slot == kLastSlot ? Only(kLastSlot) : Only(end.slot) | Only(end.slot - 1);
  for (const Reach& reach : newest()) {
    if (reach.cell == end.cell && (reach.slots & due) != 0 && EntriesFor(reach, end.slot) != 0) {
      return &reach;
    }
  }
  return nullptr;
}

bool RouteFinder::RouteTo(const Reach& reach, int last_slot, search::Random& random, Route& route,
                          Slots preferred) {
  route.colour = colour_;
  route.start = start_;
  route.end = {reach.cell, last_slot};
  std::vector<Step>& steps = route.steps;
  steps.clear();
  // Backwards, in runs of steps that can share a slot.
  size_t settled = 0;
  int slot = last_slot;
  Slots shared = Only(last_slot);
  const auto settle = [&] {
    slot = AnyOf((shared & preferred) != 0 ? shared & preferred : shared, random);
    for (; settled < steps.size(); ++settled) steps[settled].slot = static_cast<int16_t>(slot);
  };
  for (const Reach* at = &reach; at->parent != kNoParent; at = &reaches_[at->parent]) {
    if ((shared & at->entries) == 0) {
      settle();
      shared = EntriesFor(*at, slot);
    }
    shared &= at->entries;
    steps.push_back({reaches_[at->parent].cell, 0, at->heading});
  }
  settle();
  std::reverse(steps.begin(), steps.end());
  return !CrossesItself(route);
}

bool RouteFinder::CrossesItself(const Route& route) {
  Slots twice = 0;
  for (const Step& step : route.steps) {
    twice |= crossed_[step.from + timetable_->lattice().Offset(step.direction)] & Only(step.slot);
    crossed_[step.from] |= Only(step.slot);
  }
  for (const Step& step : route.steps) crossed_[step.from] = 0;
  return twice != 0;
}

}  // namespace shunt::piecemover
