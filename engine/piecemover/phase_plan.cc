#include "engine/piecemover/phase_plan.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

namespace shunt::piecemover {
namespace {

constexpr size_t kVectorBytes = 64;
constexpr uint8_t kBoth = 0x11;  // Times a colour: that colour before and after.

// 1 if a cell becomes touched, -1 if it ceases to be.
int TouchChange(uint8_t before, uint8_t after) {
  return static_cast<int>(before == 0) - static_cast<int>(after == 0);
}

}  // namespace

PhasePlan::PhasePlan(int size, int colours, int phases)
    : size_(size),
      colours_(colours),
      phases_(phases),
      pitch_(size + 2),
      plane_bytes_(static_cast<size_t>(pitch_) * pitch_),
      phase_bytes_(plane_bytes_ * (colours > 1 ? 2 + colours : 2)),
      bytes_(phases * phase_bytes_ + kVectorBytes) {}

Range PhasePlan::Stretch(int phase, Spot spot) const {
  Range stretch{spot.position, spot.position};
  while (Flow(phase, {stretch.low - 1, spot.line}) != 0) --stretch.low;
  while (Flow(phase, {stretch.high, spot.line}) != 0) ++stretch.high;
  return stretch;
}

bool PhasePlan::Admits(const Route& route, Period period) const {
  for (int phase = period.first; phase < period.last; ++phase) {
    const Spot from = route.At(phase);
    const Spot to = route.At(phase + 1).Turned();
    if (Before(phase, from) != kEmpty || After(phase, to) != kEmpty) return false;
    // As many of the others must start before `from` as end before `to`.
    const Planes here = planes(phase, route.colour);
    int others = here.flow[IndexOf(to)] - here.own_flow[IndexOf(to)];
    const auto [low, high] = std::minmax(from.position, to.position);
    for (int position = low + 1; position <= high; ++position) {
      const Colour colour = Before(phase, {position, from.line});
      if (colour != kEmpty && colour != route.colour) others += low == from.position ? -1 : 1;
    }
    if (others != 0) return false;
  }
  return true;
}

int PhasePlan::Change(const Route& route, Period period, int sign) {
  assert(sign < 0 || Admits(route, period));
  // Locals, because a store of a byte could change any member as far as the compiler knows.
  const size_t pitch = pitch_;
  const size_t flow = plane_bytes_;
  const size_t own_flow = flow + OwnFlowOffset(route.colour);
  const size_t phase_bytes = phase_bytes_;
  const uint8_t start_mark = route.colour;
  const uint8_t end_mark = route.colour << 4;
  uint8_t* const bytes = bytes_.data();
  int change = -sign * (period.last - period.first);
  const auto mark = [&](uint8_t* cell, uint8_t bits) {
    const uint8_t old = *cell;
    change += TouchChange(old | cell[flow], (old ^ bits) | cell[flow]);
    *cell = old ^ bits;
  };
  // First as if it stood still in every phase; each leg then moves the end's mark.
  for (int phase = period.first; phase < period.last; ++phase) {
    mark(bytes + phase * phase_bytes + route.turns[phase] * pitch + route.turns[phase + 1],
         start_mark | end_mark);
  }
  route.ForEachLeg(period, [&](int phase) {
    uint8_t* const line = bytes + phase * phase_bytes + route.turns[phase + 1];
    const int from = route.turns[phase];
    const int to = route.turns[phase + 2];
    mark(line + from * pitch, end_mark);
    mark(line + to * pitch, end_mark);
    const int crossing = from < to ? sign : -sign;
    uint8_t* const last = line + std::max(from, to) * pitch;
    for (uint8_t* cell = line + std::min(from, to) * pitch; cell != last; cell += pitch) {
      const uint8_t old_flow = cell[flow];
      const auto new_flow = static_cast<uint8_t>(old_flow + crossing);
      change += TouchChange(*cell | old_flow, *cell | new_flow);
      cell[own_flow] += crossing;
      cell[flow] = new_flow;
    }
  });
  cost_ += change;
  return change;
}

// Where a piece on the spot may be at the other end of the phase: its end if `kTime` is 1, its
// start if -1.
template <int kTime>
int PhasePlan::Follow(int phase, Spot spot, Colour colour, search::Random& random) const {
  const Planes here = planes(phase, colour);
  int cell = IndexOf(spot);
  const bool rises = kTime * here.flow[cell] > 0;
  if (!rises && kTime * here.flow[cell - pitch_] >= 0) return spot.position;

  const int step = rises ? 1 : -1;
  const int edge = rises ? 0 : -pitch_;
  const auto other_end = [&] { return kTime > 0 ? here.ends[cell] >> 4 : here.ends[cell] & 15; };
  int others_ahead = kTime * step * (here.flow[cell + edge] - here.own_flow[cell + edge]);
  std::array<uint8_t, kMaxSize + 1> choices;
  choices[0] = spot.position;
  int count = others_ahead == 0 && other_end() == colour ? 1 : 0;
  for (int position = spot.position;
       others_ahead >= 0 && kTime * step * here.flow[cell + edge] > 0;) {
    position += step;
    cell += step * pitch_;
    const Colour found = other_end();
    choices[count] = position;
    count += static_cast<int>(found == colour) & static_cast<int>(others_ahead == 0);
    others_ahead -= static_cast<int>(found != colour) & static_cast<int>(found != kEmpty);
  }
  return choices[random.Below(count)];
}

Route PhasePlan::Trace(int layer, Spot spot, Period period, search::Random& random) const {
  Route route{{}, At(layer, spot, period)};
  route.Put(layer, spot);
  const size_t pitch = pitch_;
  const size_t phase_bytes = phase_bytes_;
  const int8_t* const flows = planes(0, 1).flow;
  const auto is_in_flow = [=](int phase, Spot here) {
    const int8_t* flow = flows + phase * phase_bytes + here.position * pitch + here.line;
    return (*flow | *(flow - pitch)) != 0;
  };
  Spot start = spot;
  for (int phase = layer; phase < period.last; ++phase, start = start.Turned()) {
    if (is_in_flow(phase, start)) start.position = Follow<1>(phase, start, route.colour, random);
    route.turns[phase + 2] = start.position;
  }
  Spot end = spot.Turned();
  for (int phase = layer - 1; phase >= period.first; --phase, end = end.Turned()) {
    if (is_in_flow(phase, end)) end.position = Follow<-1>(phase, end, route.colour, random);
    route.turns[phase] = end.position;
  }
  return route;
}

Route PhasePlan::TraceInOrder(Spot start, Period period) const {
  Route route{{}, Before(period.first, start)};
  route.Put(period.first, start);
  for (int phase = period.first; phase < period.last; ++phase) {
    Spot spot = route.At(phase);
    // The pieces that have started by this position but not ended, if positive; the reverse if not.
    int unmatched = Flow(phase, spot);
    while (unmatched > 0) unmatched -= After(phase, {++spot.position, spot.line}) != kEmpty ? 1 : 0;
    while (After(phase, spot) == kEmpty || unmatched++ < 0) --spot.position;
    route.turns[phase + 2] = spot.position;
  }
  return route;
}

int PhasePlan::Touched(int phase, int line, Range positions) const {
  const Planes here = planes(phase, 1);
  int touched = 0;
  for (int position = positions.low; position <= positions.high; ++position) {
    const int cell = IndexOf({position, line});
    touched += (here.ends[cell] | here.flow[cell]) != 0 ? 1 : 0;
  }
  return touched;
}

bool PhasePlan::Retime(int phase, Spot spot, int shift, int depth, const Window& region) {
  const int crossing = phase + shift;
  const int target = crossing + shift;
  const Range stretch = Stretch(phase, spot);
  if (target < 0 || target >= phases_ || stretch.length() == 1 ||
      !region.Contains(phase, {stretch.low, spot.line}) ||
      !region.Contains(phase, {stretch.high, spot.line})) {
    return false;
  }
  for (Spot across{spot.line, stretch.low}; across.line <= stretch.high; ++across.line) {
    // A crossing train may pass through if it finds and leaves the cell as this stretch does.
    const bool unaffected = Before(phase, across.Turned()) == After(phase, across.Turned()) &&
                            Before(crossing, across) == After(crossing, across);
    if (unaffected ||
        (Flow(crossing, across) | Flow(crossing, {across.position - 1, across.line})) == 0) {
      continue;
    }
    if (depth == 0 || !Retime(crossing, across, shift, depth - 1, region)) return false;
  }
  cost_ -= Touched(phase, spot.line, stretch) + Touched(target, spot.line, stretch);
  const int kept_shift = shift > 0 ? 0 : 4;
  for (Spot along{stretch.low, spot.line}; along.position <= stretch.high; ++along.position) {
    uint8_t* from = ends(phase) + IndexOf(along);
    uint8_t* to = ends(target) + IndexOf(along);
    const auto idle = static_cast<uint8_t>(kBoth * (*from >> kept_shift & 15));
    const uint8_t change = std::exchange(*from, idle) ^ idle;
    const uint8_t both_changed = change | change << 4 | change >> 4;
    ends(crossing)[IndexOf(along.Turned())] ^= both_changed;
    *to ^= both_changed ^ change;
    for (size_t flow = plane_bytes_; flow < phase_bytes_; flow += plane_bytes_) {
      to[flow] += std::exchange(from[flow], 0);
    }
  }
  cost_ += Touched(phase, spot.line, stretch) + Touched(target, spot.line, stretch);
  return true;
}

void PhasePlan::InsertPhases(int layer) {
  std::vector<uint8_t> idle(2 * phase_bytes_);
  for (int position = 1; position <= size_; ++position) {
    for (int line = 1; line <= size_; ++line) {
      const Spot spot{position, line};
      idle[IndexOf(spot)] = idle[phase_bytes_ + IndexOf(spot.Turned())] =
          kBoth * At(layer, spot, whole());
    }
  }
  bytes_.insert(bytes_.begin() + static_cast<ptrdiff_t>(layer * phase_bytes_), idle.begin(),
                idle.end());
  phases_ += 2;
}

void PhasePlan::Adopt(const PhasePlan& copy, const Window& region, int change) {
  for (int phase = 0; phase < phases_; ++phase) {
    const Range positions = region.positions(phase);
    const Range lines = region.lines(phase);
    for (size_t plane = 0; plane < phase_bytes_; plane += plane_bytes_) {
      for (int position = positions.low; position <= positions.high; ++position) {
        const size_t first = phase * phase_bytes_ + plane + IndexOf({position, lines.low});
        std::copy_n(&copy.bytes_[first], lines.length(), &bytes_[first]);
      }
    }
  }
  cost_ += change;
}

Plan PhasePlan::Pushes() const {
  Plan plan;
  for (int phase = 0; phase < phases_; ++phase) {
    const bool vertical = phase % 2 == 0;
    const auto push_if_left_empty = [&](Spot spot, Direction direction) {
      if (After(phase, spot) != kEmpty) return;
      const Spot upright = vertical ? spot : spot.Turned();
      plan.push_back({Square::At(upright.position - 1, upright.line - 1), direction});
    };
    const Direction rising = vertical ? Direction::kSouth : Direction::kEast;
    for (int line = 1; line <= size_; ++line) {
      for (int position = 1; position <= size_; ++position) {
        if (Flow(phase, {position, line}) > 0) push_if_left_empty({position, line}, rising);
      }
      for (int position = size_; position >= 1; --position) {
        if (Flow(phase, {position - 1, line}) < 0)
          push_if_left_empty({position, line}, Opposite(rising));
      }
    }
  }
  assert(std::ssize(plan) == cost_);
  return plan;
}

}  // namespace shunt::piecemover
