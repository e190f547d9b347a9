#include "engine/piecemover/layout/ribbon.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "engine/piecemover/gather/snake.h"
#include "engine/piecemover/layout/thicken.h"

namespace shunt::piecemover {
namespace {

// The cells of one strand, from the outside in. It runs `offset` cells inside the ribbon's middle.
std::vector<Square> Strand(int size, const Window& extent, RibbonShape shape, int offset) {
  const int lanes = std::max(1, static_cast<int>(std::lround(shape.passes)));
  const auto lane = [&](Range range, double index, int shift) {
    const double pitch = range.length() / std::max<double>(shape.passes, lanes);
    const double place = (range.low + range.high) / 2.0 + (index - (lanes - 1) / 2.0) * pitch;
    return std::clamp(static_cast<int>(std::lround(place)) + shift, 0, size - 1);
  };
  const double overhang = 0.5 - shape.margin;
  // Alternately a column and a row: each is where the side before it ends.
  std::vector<int> turns = {lane(extent.columns, -overhang, 0)};
  for (int side = 0; side < 2 * lanes; ++side) {
    const bool is_near = side % 4 == 0 || side % 4 == 3;
    const bool is_last = side + 1 == 2 * lanes;
    const double lap = std::floor(side / 4.0) - (is_last ? overhang : 0);
    const int shift = is_last ? 0 : offset;
    const Range range = side % 2 == 0 ? extent.rows : extent.columns;
    turns.push_back(is_near ? lane(range, lap, shift) : lane(range, lanes - 1 - lap, -shift));
  }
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

}  // namespace

std::optional<Strands> LayStrands(const Board& board, const Window& extent, RibbonShape shape,
                                  search::Random& random) {
  // The first side runs along the longer side of the extent.
  const int wider = extent.columns.length() - extent.rows.length();
  const bool transposes = wider == 0 ? random.Chance(0.5) : wider < 0;
  const Window area = transposes ? Window{extent.columns, extent.rows} : extent;
  const int mirrors = random.Below(4);
  std::vector<Colour> colours = board.ColoursPresent();
  random.Shuffle(colours);
  const auto counts = board.Counts();
  Strands strands{Board::Empty(board.size)};
  for (double place = (1.0 - static_cast<double>(colours.size())) / 2;
       const Colour colour : colours) {
    const std::vector<Square> cells =
        Strand(board.size, area, shape, static_cast<int>(std::floor(place++ * shape.gap)));
    const size_t length = std::min<size_t>(cells.size(), counts[colour]);
    for (Square square : std::span(cells).subspan((cells.size() - length) / 2, length)) {
      if ((mirrors & 1) != 0) square.row = area.rows.low + area.rows.high - square.row;
      if ((mirrors & 2) != 0) square.column = area.columns.low + area.columns.high - square.column;
      if (transposes) std::swap(square.row, square.column);
      if (!board.Contains(square) || strands.layout[square] != kEmpty) return std::nullopt;
      strands.layout[square] = colour;
      strands.squares[colour].push_back(square);
    }
  }
  return strands;
}

Board LayRibbon(const Board& board, const Window& extent, RibbonShape shape,
                search::Random& random) {
  constexpr double kWidestGap = 5;
  const double least_gap = std::clamp(std::round(shape.gap), 1.0, kWidestGap);
  do {
    for (shape.gap = least_gap; shape.gap <= kWidestGap; ++shape.gap) {
      std::optional<Strands> strands = LayStrands(board, extent, shape, random);
      if (strands && Thicken(strands->layout, board, random)) return std::move(strands->layout);
    }
  } while (--shape.passes > 0.5);
  return SnakeLayout(board);
}

}  // namespace shunt::piecemover
