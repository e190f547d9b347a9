#include "engine/straightline/beam/target.h"

#include <algorithm>
#include <array>

#include "engine/straightline/model/lanes.h"

namespace shunt::straightline {
namespace {

int LanesFor(const Grid& grid) { return (grid.size() + kLaneCount - 1) / kLaneCount * kLaneCount; }
int MarginFor(const Grid& grid) { return grid.stride() + 1; }
int PitchFor(const Grid& grid) { return grid.cells() + 2 * MarginFor(grid); }

}  // namespace

size_t Target::BytesFor(const Grid& grid, int deadline) {
  return sizeof(Price) * deadline * PitchFor(grid) * LanesFor(grid);
}

Target::Target(const Script& script, Goal goal, std::span<const Price> prices)
    : goal_(goal),
      places_(script.grid().size()),
      lanes_(LanesFor(script.grid())),
      margin_(MarginFor(script.grid())),
      pitch_(PitchFor(script.grid())),
      distances_(prices.size() * pitch_ * lanes_, PriceField::kCeiling),
      funds_(prices.size()) {
  nearest_.ComputeToLine(script, goal.line, prices);
  int place = 0;
  script.grid().ForEachOnLine(
      goal.line, [&](Cell cell) { distances_[IndexOf(deadline() - 1, cell) + place++] = 0; });
  for (int slot = deadline() - 1; slot > 0; --slot) {
    funds_[slot - 1] = funds_[slot] + prices[slot];
    StepBack(script, slot, prices[slot]);
  }
}

void Target::StepBack(const Script& script, int slot, Price price) {
  const Grid& grid = script.grid();
  const std::span<const int> steps = grid.Offsets(script.step(slot));
  std::array<int, 8> offsets{};
  std::ranges::transform(steps, offsets.begin(), [this](int step) { return step * lanes_; });
  for (int y = 0; y < grid.size(); ++y) {
    const Price* later = DistancesAfter(slot, y * grid.stride());
    Price* earlier = &distances_[IndexOf(slot - 1, y * grid.stride())];
    for (int index = 0; index < grid.size() * lanes_; index += kLaneCount) {
      Lanes nearest = LeastAround(later + index, offsets.data());
      if (steps.size() == 8) nearest = Min(nearest, LeastAround(later + index, &offsets[4]));
      Store(Min(Load(later + index), nearest + price), earlier + index);
    }
  }
  const std::span<const CellSwap> replies = script.replies(slot - 1);
  std::for_each(replies.rbegin(), replies.rend(), [&](CellSwap reply) {
    if (reply.a == reply.b) return;
    Price* first = &distances_[IndexOf(slot - 1, reply.a)];
    std::swap_ranges(first, first + lanes_, &distances_[IndexOf(slot - 1, reply.b)]);
  });
}

}  // namespace shunt::straightline
