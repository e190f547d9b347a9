// One phase of the shortest-path search for a new piece: from the least cost of being on each cell
// of a window before the phase, the least cost of being on each after it.

#pragma once

#include <cstdint>
#include <span>

#include "absl/strings/string_view.h"
#include "engine/piecemover/phase_plan.h"

namespace shunt::piecemover {

// Costs are bytes, and this or more means out of reach. A move and a leg cost at most the rest of a
// byte between them.
inline constexpr int kOutOfReach = 200;

// A layer of costs is stored in blocks of this many lines, each block position by position. The
// positions are padded to whole blocks too, because they are the lines of the next layer.
inline constexpr int kBlockLines = 32;

constexpr int PadToBlocks(int count) { return (count + kBlockLines - 1) & -kBlockLines; }

constexpr int CostIndex(int position, int line, int positions) {
  return (line & -kBlockLines) * PadToBlocks(positions) + position * kBlockLines +
         (line & (kBlockLines - 1));
}

struct Sweep {
  PhasePlan::Planes planes;  // From the window's first cell.
  int pitch;
  int positions;
  int lines;
  Colour colour;
  uint8_t move_cost;
  const uint8_t* leg_costs;  // By line, and padded: what it costs to go anywhere in this phase.
  // The most pieces of other colours that may travel on beyond the new piece's end: 3, 7 or 15, or
  // 0 if there is no other colour.
  int depth;
  const uint8_t* before;
  uint8_t* after;  // Meaningless for a cell that is taken.
};

struct SweepKernel {
  absl::string_view name;
  void (*run)(const Sweep&);
};

// Those that this processor can run, the fastest first. All give the same costs.
std::span<const SweepKernel> SweepKernels();

namespace internal {

void SweepPortably(const Sweep& sweep);
void SweepWithAvx2(const Sweep& sweep);
void SweepWithAvx512(const Sweep& sweep);

}  // namespace internal
}  // namespace shunt::piecemover
