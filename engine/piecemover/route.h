#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "engine/piecemover/puzzle.h"

namespace shunt::piecemover {

inline constexpr int kMaxPhases = 56;

// A cell as a phase sees it: a position along a line. Even phases run along columns and odd ones
// along rows, so at an even layer the position is the row. Both count from 1, which leaves a
// border.
struct Spot {
  int position = 0;
  int line = 0;

  static Spot Of(Square square) { return {square.row + 1, square.column + 1}; }
  [[nodiscard]] Square square() const { return Square::At(position - 1, line - 1); }
  [[nodiscard]] Spot Turned() const { return {line, position}; }

  friend bool operator==(Spot, Spot) = default;
};

// The phases from `first` up to but not including `last`, and so the layers from one to the other.
struct Period {
  int first = 0;
  int last = 0;
};

// One piece's journey through a period. Where a phase leaves it is the line of the next phase, so a
// single list holds everything: phase t moves it from turns[t] to turns[t + 2] on line turns[t +
// 1].
struct Route {
  std::array<uint8_t, kMaxPhases + 2> turns;
  Colour colour;

  [[nodiscard]] Spot At(int layer) const { return {turns[layer], turns[layer + 1]}; }
  void Put(int layer, Spot spot) {
    turns[layer] = static_cast<uint8_t>(spot.position);
    turns[layer + 1] = static_cast<uint8_t>(spot.line);
  }
  [[nodiscard]] int Steps(int phase) const { return turns[phase + 2] - turns[phase]; }

  // A bit for each phase of the period in which it moves. Walking these bits spares a branch for
  // each phase, which could not be predicted.
  [[nodiscard]] uint64_t Legs(Period period) const {
    constexpr uint64_t kLowBits = 0x7f7f7f7f7f7f7f7f;
    constexpr uint64_t kGatherHighBits = 0x0002040810204081;
    uint64_t legs = 0;
    for (int phase = period.first & -8; phase < period.last; phase += 8) {
      std::array<uint64_t, 2> words{};
      std::memcpy(words.data(), &turns[phase], 8);
      std::memcpy(&words[1], &turns[phase + 2], 8);
      const uint64_t differ = words[0] ^ words[1];
      legs |= ((((differ & kLowBits) + kLowBits) | differ) & ~kLowBits) * kGatherHighBits >>
              56 << phase;
    }
    return legs & ((uint64_t{1} << period.last) - (uint64_t{1} << period.first));
  }

  void ForEachLeg(Period period, auto visit) const {
    for (uint64_t legs = Legs(period); legs != 0; legs &= legs - 1) visit(std::countr_zero(legs));
  }
};

// Positions or lines, from `low` to `high` inclusive.
struct Range {
  int low = kMaxSize + 1;
  int high = 0;

  [[nodiscard]] int length() const { return high - low + 1; }
  [[nodiscard]] bool Contains(int value) const { return value >= low && value <= high; }
  [[nodiscard]] int Clamp(int value) const { return std::clamp(value, low, high); }
  void Include(int value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

// A rectangle of cells.
class Window {
 public:
  Window() = default;
  Window(Range rows, Range columns) : sides_{rows, columns} {}

  [[nodiscard]] bool empty() const { return sides_[0].length() <= 0; }
  [[nodiscard]] Range positions(int layer) const { return sides_[layer & 1]; }
  [[nodiscard]] Range lines(int layer) const { return sides_[~layer & 1]; }
  [[nodiscard]] bool Contains(int layer, Spot spot) const {
    return positions(layer).Contains(spot.position) && lines(layer).Contains(spot.line);
  }
  [[nodiscard]] bool Contains(const Route& route, Period period) const {
    bool inside = Contains(period.first, route.At(period.first));
    route.ForEachLeg(
        period, [&](int phase) { inside &= positions(phase).Contains(route.turns[phase + 2]); });
    return inside;
  }

  void Include(int layer, Spot spot) {
    sides_[layer & 1].Include(spot.position);
    sides_[~layer & 1].Include(spot.line);
  }

  void Widen(int margin, const Window& bounds) {
    for (int side = 0; side < 2; ++side) {
      sides_[side] = {std::max(sides_[side].low - margin, bounds.sides_[side].low),
                      std::min(sides_[side].high + margin, bounds.sides_[side].high)};
    }
  }

 private:
  std::array<Range, 2> sides_;  // Rows, then columns.
};

}  // namespace shunt::piecemover
