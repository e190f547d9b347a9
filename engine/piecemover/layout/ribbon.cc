#include "engine/piecemover/layout/ribbon.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "engine/piecemover/gather/snake.h"
#include "engine/piecemover/layout/thicken.h"

namespace shunt::piecemover {
namespace {

// The cells of one strand, from the outside in. It runs `offset` cells inside the ribbon's middle.
std::vector<Square> Strand(int size, const Window& extent, double passes, int offset) {
  const int lanes = std::max(1, static_cast<int>(std::lround(passes)));
  const auto lane = [&](Range range, double index, int shift) {
    const double pitch = range.length() / std::max<double>(passes, lanes);
    const double place = (range.low + range.high) / 2.0 + (index - (lanes - 1) / 2.0) * pitch;
    return std::clamp(static_cast<int>(std::lround(place)) + shift, 0, size - 1);
  };
  // Alternately a column and a row: each is where the side before it ends.
  std::vector<int> turns = {lane(extent.columns, -0.35, 0)};
  for (int side = 0; side < 2 * lanes; ++side) {
    const bool near_side = side % 4 == 0 || side % 4 == 3;
    const int lap = side / 4;
    const Range range = side % 2 == 0 ? extent.rows : extent.columns;
    turns.push_back(near_side ? lane(range, lap, offset) : lane(range, lanes - 1 - lap, -offset));
  }
  if (lanes == 1) turns.back() = lane(extent.columns, 0.35, 0);
  std::vector<Square> cells = {Square::At(turns[1], turns[0])};
  for (size_t turn = 2; turn < turns.size(); ++turn) {
    Square square = cells.back();
    for (int16_t& moving = turn % 2 == 0 ? square.column : square.row; moving != turns[turn];) {
      moving += moving < turns[turn] ? 1 : -1;
      cells.push_back(square);
    }
  }
  return cells;
}

std::optional<Board> TryRibbon(const Board& board, const Window& extent, double passes, int spacing,
                               search::Random& random) {
  std::vector<Colour> colours = board.ColoursPresent();
  random.Shuffle(colours);
  auto missing = board.Counts();
  Board layout = Board::Empty(board.size);
  const int strands = static_cast<int>(colours.size());
  for (int strand = 0; strand < strands; ++strand) {
    const Colour colour = colours[strand];
    const std::vector<Square> cells =
        Strand(board.size, extent, passes, (2 * strand + 1 - strands) * spacing >> 1);
    for (auto cell = cells.begin() + std::max<int>(std::ssize(cells) - missing[colour], 0) / 2;
         cell != cells.end() && missing[colour] > 0; ++cell) {
      if (layout[*cell] != kEmpty) return std::nullopt;
      layout[*cell] = colour;
      --missing[colour];
    }
  }
  // The inner strands first, while there is room beside them.
  for (int turn = 1; turn <= strands; ++turn) {
    const Colour colour = colours[turn < strands - 1 ? turn : (turn == strands ? 0 : strands - 1)];
    if (!Thicken(layout, colour, missing[colour], random)) return std::nullopt;
  }
  return layout;
}

Board Reflected(const Board& board, uint64_t symmetry) {
  Board reflected = Board::Empty(board.size);
  for (const Square square : board.Pieces()) {
    Square image = square;
    if ((symmetry & 1) != 0) image.row = board.size - 1 - image.row;
    if ((symmetry & 2) != 0) image.column = board.size - 1 - image.column;
    if ((symmetry & 4) != 0) std::swap(image.row, image.column);
    reflected[image] = board[square];
  }
  return reflected;
}

}  // namespace

Board LayRibbon(const Board& board, const Window& extent, double passes, int least_spacing,
                search::Random& random) {
  constexpr int kWidestSpacing = 5;
  // The ribbon is laid with its first side along the longer one of the extent, and then reflected.
  uint64_t symmetry = random.Below(8);
  if (const int wider = extent.columns.length() - extent.rows.length(); wider != 0)
    symmetry = (symmetry & 3) | (wider < 0 ? 4 : 0);
  Window before = (symmetry & 4) != 0 ? Window{extent.columns, extent.rows} : extent;
  const auto mirror = [last = board.size - 1](Range& range) {
    range = {last - range.high, last - range.low};
  };
  if ((symmetry & 1) != 0) mirror(before.rows);
  if ((symmetry & 2) != 0) mirror(before.columns);
  for (int fewer = 0; fewer == 0 || passes - fewer > 0.5; ++fewer) {
    for (int spacing = std::clamp(least_spacing, 1, kWidestSpacing); spacing <= kWidestSpacing;
         ++spacing) {
      if (const auto layout = TryRibbon(board, before, passes - fewer, spacing, random))
        return Reflected(*layout, symmetry);
    }
  }
  return SnakeLayout(board);
}

}  // namespace shunt::piecemover
