#include "engine/straightline/bounds/price_field.h"

#include <algorithm>
#include <array>
#include <utility>

namespace shunt::straightline {
namespace {

// One slot: each cell's piece either was there already, or steps in from a neighbour.
template <size_t kNeighbours>
[[gnu::always_inline]] inline void SpreadTo(const Price* __restrict before, Price* __restrict after,
                                            std::span<const Price> walls,
                                            std::span<const int> steps, Price price) {
  std::array<const Price*, kNeighbours> beside{};
  for (size_t way = 0; way < kNeighbours; ++way) beside[way] = before + steps[way];
  // Said so, that the loop needs no remainder.
  const size_t cells = walls.size() / Grid::kBlock * Grid::kBlock;
  for (size_t cell = 0; cell < cells; ++cell) {
    Price nearest = beside[0][cell];
    for (size_t way = 1; way < kNeighbours; ++way) nearest = std::min(nearest, beside[way][cell]);
    after[cell] =
        std::max(std::min(before[cell], static_cast<Price>(nearest + price)), walls[cell]);
  }
}

#ifdef __x86_64__
[[gnu::target("avx2")]] void SpreadWide(const Price* before, Price* after,
                                        std::span<const Price> walls, std::span<const int> steps,
                                        Price price) {
  if (steps.size() == 4) return SpreadTo<4>(before, after, walls, steps, price);
  SpreadTo<8>(before, after, walls, steps, price);
}
#endif

void Spread(const Price* before, Price* after, std::span<const Price> walls,
            std::span<const int> steps, Price price) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return SpreadWide(before, after, walls, steps, price);
#endif
  if (steps.size() == 4) return SpreadTo<4>(before, after, walls, steps, price);
  SpreadTo<8>(before, after, walls, steps, price);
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

void PriceField::TraceBack(const Script& script, std::span<const Price> prices, unsigned tie_break,
                           std::span<Cell> route) const {
  for (int slot = static_cast<int>(route.size()) - 2; slot >= 0; --slot) {
    const Cell to = script.BeforeReplies(slot, route[slot + 1]);
    const Price* row = at(slot);
    const std::span<const int> offsets = script.grid().Offsets(script.step(slot));
    int from = to;
    int least = row[to] - prices[slot];
    for (size_t index = 0; index < offsets.size(); ++index) {
      const int neighbour = to + offsets[(index ^ tie_break) & (offsets.size() - 1)];
      if (row[neighbour] < least) {
        least = row[neighbour];
        from = neighbour;
      }
    }
    route[slot] = static_cast<Cell>(from);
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
