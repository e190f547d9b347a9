#include "engine/piecemover/grid/layout.h"

#include <algorithm>
#include <utility>

namespace shunt::piecemover {

namespace {

std::array<int, 8> RingFor(int pitch) {
  return {1, pitch + 1, pitch, pitch - 1, -1, -pitch - 1, -pitch, 1 - pitch};
}

}  // namespace

Layout::Layout(const Board& board)
    : lattice_(board.size),
      ring_(RingFor(lattice_.pitch())),
      colours_(lattice_.cells(), kHidden),
      counts_(board.Counts()),
      reached_by_(lattice_.cells()),
      queue_(lattice_.cells()) {
  auto colour = board.colours.begin();
  lattice_.ForEachCell(lattice_.board(), [&](int cell) { colours_[cell] = *colour++; });
}

// Grows all the groups at once, so that a small one that is cut off ends the search early.
bool Layout::GroupsMeet(int cell, int effort) {
  const Colour colour = std::exchange(colours_[cell], kEmpty);
  std::array<uint8_t, 5> merged_into = {0, 1, 2, 3, 4};
  std::array<int, 5> waiting{};
  int groups = 0;
  for (unsigned leaders = GroupLeaders(cell, colour); leaders != 0; leaders &= leaders - 1) {
    queue_[groups] = static_cast<int16_t>(cell + ring_[std::countr_zero(leaders)]);
    reached_by_[queue_[groups]] = groups + 1;
    waiting[++groups] = 1;
  }
  // Locals, because a store of a byte could change any member as far as the compiler knows.
  const std::array sides = lattice_.offsets();
  const Colour* const colours = colours_.data();
  uint8_t* const reached_by = reached_by_.data();
  int16_t* const queue = queue_.data();
  int queued = groups;
  for (int next = 0; groups > 1 && next < effort; ++next) {
    const uint8_t group = merged_into[reached_by[queue[next]]];
    unsigned met = 0;  // Collected without a branch, which could not be predicted.
    for (const int offset : sides) {
      const int neighbour = queue[next] + offset;
      const uint8_t own = colours[neighbour] == colour ? 0xff : 0;
      const uint8_t other = reached_by[neighbour];
      const uint8_t fresh = other == 0 ? own : 0;
      met |= 1U << merged_into[other];
      reached_by[neighbour] = other | (group & fresh);
      queue[queued] = static_cast<int16_t>(neighbour);
      queued += fresh & 1;
      waiting[group] += fresh & 1;
    }
    for (met &= ~(1U | 1U << group); met != 0; met &= met - 1, --groups) {
      std::ranges::replace(merged_into, std::countr_zero(met), group);
      waiting[group] += waiting[std::countr_zero(met)];
    }
    if (--waiting[group] == 0) break;
  }
  for (int index = 0; index < queued; ++index) reached_by[queue[index]] = 0;
  colours_[cell] = colour;
  return groups <= 1;
}

void Layout::Confine(const Window& region) {
  std::vector<Colour> confined(colours_.size(), kHidden);
  lattice_.ForEachCell(region, [&](int cell) { confined[cell] = colours_[cell]; });
  colours_ = std::move(confined);
}

void Layout::Adopt(const Layout& copy, const Window& region) {
  lattice_.ForEachCell(region, [&](int cell) { colours_[cell] = copy.colours_[cell]; });
}

Board Layout::ToBoard() const {
  Board board = Board::Empty(lattice_.size());
  auto colour = board.colours.begin();
  lattice_.ForEachCell(lattice_.board(), [&](int cell) { *colour++ = colours_[cell]; });
  return board;
}

}  // namespace shunt::piecemover
