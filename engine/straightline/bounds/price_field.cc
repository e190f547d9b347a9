#include "engine/straightline/bounds/price_field.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/straightline/model/lanes.h"

namespace shunt::straightline {
namespace {

// One slot: each cell's piece either was there already, or steps in from a neighbour.
template <size_t kNeighbours>
void SpreadTo(const Price* before, Price* after, std::span<const Price> walls,
              std::span<const int> steps, Price price) {
  std::array<int, kNeighbours> offsets{};
  std::copy_n(steps.begin(), kNeighbours, offsets.begin());
  for (size_t cell = 0; cell < walls.size(); cell += kLaneCount) {
    Lanes nearest = LeastAround(before + cell, offsets.data());
    if constexpr (kNeighbours == 8) nearest = Min(nearest, LeastAround(before + cell, &offsets[4]));
    Store(Max(Min(Load(before + cell), nearest + price), Load(&walls[cell])), after + cell);
  }
}

void Spread(const Price* before, Price* after, std::span<const Price> walls,
            std::span<const int> steps, Price price) {
  (steps.size() == 4 ? SpreadTo<4> : SpreadTo<8>)(before, after, walls, steps, price);
}

}  // namespace

void PriceField::Reserve(const Grid& grid, int times) {
  constexpr int kUsualTimes = 8;
  if (walls_.empty()) {
    margin_ = (grid.stride() / Grid::kBlock + 1) * Grid::kBlock;
    pitch_ = grid.cells() + margin_;
    walls_.assign(grid.cells(), kCeiling);
    for (int y = 0; y < grid.size(); ++y) {
      std::fill_n(&walls_[grid.CellAt(Square::At(0, y))], grid.size(), 0);
    }
    revenues_.reserve(kUsualTimes);
  }
  const int needed = margin_ + std::max(times, kUsualTimes) * pitch_;
  if (std::ssize(values_) < needed) values_.resize(needed, kCeiling);
  revenues_.resize(times);
}

void PriceField::Compute(const Script& script, std::span<const Colour> start, Colour colour,
                         std::span<const Price> prices, std::span<const Toll> tolls) {
  const Grid& grid = script.grid();
  const int slots = static_cast<int>(prices.size());
  Reserve(grid, slots + 1);
  Price* row = &values_[margin_];
  std::transform(start.begin(), start.end(), row,
                 [colour](Colour here) { return here == colour ? Price{0} : kCeiling; });
  int revenue = 0;
  auto toll = tolls.begin();
  for (int time = 0;; ++time) {
    for (; toll != tolls.end() && toll->time == time; ++toll) {
      row[toll->cell] = static_cast<Price>(std::min<int>(row[toll->cell] + toll->price, kCeiling));
      revenue += toll->price;
    }
    revenues_[time] = revenue;
    if (time == slots) return;

    Spread(row, row + pitch_, walls_, grid.Offsets(script.step(time)), prices[time]);
    row += pitch_;
    revenue += prices[time];
    for (const CellSwap reply : script.replies(time)) std::swap(row[reply.a], row[reply.b]);
  }
}

void PriceField::ComputeToLine(const Script& script, int line, std::span<const Price> prices) {
  const Grid& grid = script.grid();
  const int deadline = static_cast<int>(prices.size());
  Reserve(grid, deadline + 1);
  Price* row = at(deadline);
  std::fill_n(row, grid.cells(), kCeiling);
  grid.ForEachOnLine(line, [row](Cell cell) { row[cell] = 0; });
  for (int slot = deadline - 1; slot >= 0; --slot, row -= pitch_) {
    const auto replies = slot + 1 < deadline ? script.replies(slot) : std::span<const CellSwap>();
    const auto exchange = [row](CellSwap reply) { std::swap(row[reply.a], row[reply.b]); };
    std::for_each(replies.rbegin(), replies.rend(), exchange);
    Spread(row, row - pitch_, walls_, grid.Offsets(script.step(slot)), prices[slot]);
    std::ranges::for_each(replies, exchange);
  }
}

}  // namespace shunt::straightline
