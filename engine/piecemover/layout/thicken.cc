#include "engine/piecemover/layout/thicken.h"

#include <utility>
#include <vector>

namespace shunt::piecemover {

bool Thicken(Board& layout, Colour colour, int missing, search::Random& random) {
  std::vector<Square> beside;
  const auto offer_neighbours = [&](Square square) {
    for (const Direction direction : kDirections) beside.push_back(square.Towards(direction));
  };
  for (const Square square : layout.Pieces()) {
    if (layout[square] == colour) offer_neighbours(square);
  }
  while (missing > 0 && !beside.empty()) {
    const Square square = std::exchange(random.Pick(beside), beside.back());
    beside.pop_back();
    if (!layout.Contains(square) || layout[square] != kEmpty) continue;
    layout[square] = colour;
    offer_neighbours(square);
    --missing;
  }
  return missing == 0;
}

}  // namespace shunt::piecemover
