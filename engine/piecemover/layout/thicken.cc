#include "engine/piecemover/layout/thicken.h"

#include <array>
#include <utility>
#include <vector>

namespace shunt::piecemover {

// The colours take turns, so that one between two others has its share of the room.
bool Thicken(Board& layout, const Board& board, search::Random& random) {
  auto missing = board.Counts();
  std::array<std::vector<Square>, kMaxColours + 1> beside;
  const auto count = [&](Square square) {
    --missing[layout[square]];
    for (const Direction direction : kDirections)
      beside[layout[square]].push_back(square.Towards(direction));
  };
  for (const Square square : layout.Pieces()) count(square);
  for (bool grows = true; std::exchange(grows, false);) {
    for (Colour colour = 1; colour <= kMaxColours; ++colour) {
      if (missing[colour] <= 0) continue;
      if (beside[colour].empty()) return false;
      grows = true;
      const Square square = std::exchange(random.Pick(beside[colour]), beside[colour].back());
      beside[colour].pop_back();
      if (!layout.Contains(square) || layout[square] != kEmpty) continue;
      layout[square] = colour;
      count(square);
    }
  }
  return true;
}

}  // namespace shunt::piecemover
