#include "engine/piecemover/anneal/traits.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace shunt::piecemover {
namespace {

struct Spread {
  double middle;
  double length;  // Of an even spread with the same variance.
};

Spread SpreadOf(std::span<const Square> pieces, int16_t Square::*coordinate) {
  double mean = 0;
  double mean_square = 0;
  for (const Square piece : pieces) {
    const double value = piece.*coordinate;
    mean += value / static_cast<double>(pieces.size());
    mean_square += value * value / static_cast<double>(pieces.size());
  }
  return {mean, std::sqrt(12 * std::max(mean_square - mean * mean, 0.0) + 1)};
}

Range RangeOf(Spread spread, int size) {
  constexpr double kAsGoodAsAll = 0.8;
  const int length =
      spread.length > kAsGoodAsAll * size ? size : static_cast<int>(std::ceil(spread.length));
  const int low = std::clamp(static_cast<int>(std::lround(spread.middle - (length - 1) / 2.0)), 0,
                             size - length);
  return {low, low + length - 1};
}

Window ExtentOf(const Board& board) {
  constexpr double kMostDensity = 0.35;
  const std::vector<Square> pieces = board.Pieces();
  Spread rows = SpreadOf(pieces, &Square::row);
  Spread columns = SpreadOf(pieces, &Square::column);
  while (kMostDensity * rows.length * columns.length < static_cast<double>(pieces.size())) {
    ++rows.length;
    ++columns.length;
  }
  return {RangeOf(rows, board.size), RangeOf(columns, board.size)};
}

}  // namespace

Traits::Traits(const Board& board)
    : extent(ExtentOf(board)),
      size((extent.rows.length() + extent.columns.length()) / 2.0),
      colours(static_cast<int>(board.ColoursPresent().size())),
      pieces(board.size * board.size - board.Counts()[kEmpty]),
      spacing(std::sqrt(1.0 * extent.rows.length() * extent.columns.length() * colours / pieces)) {}

}  // namespace shunt::piecemover
