#include "engine/piecemover/puzzle.h"

#include "absl/strings/str_cat.h"

namespace shunt::piecemover {

absl::string_view NameOf(Direction direction) {
  constexpr std::array<absl::string_view, 4> kNames = {"NORTH", "SOUTH", "WEST", "EAST"};
  return kNames[static_cast<size_t>(direction)];
}

std::string ToString(Push push) {
  return absl::StrCat(push.from.row, " ", push.from.column, " ", NameOf(push.direction));
}

std::vector<Square> Board::Pieces() const {
  std::vector<Square> pieces;
  for (int cell = 0; cell < size * size; ++cell) {
    if (colours[cell] != kEmpty) pieces.push_back(Square::At(cell / size, cell % size));
  }
  return pieces;
}

std::array<int, kMaxColours + 1> Board::Counts() const {
  std::array<int, kMaxColours + 1> counts{};
  for (const Colour colour : colours) ++counts[colour];
  return counts;
}

std::vector<Colour> Board::ColoursPresent() const {
  const auto counts = Counts();
  std::vector<Colour> present;
  for (Colour colour = 1; colour <= kMaxColours; ++colour) {
    if (counts[colour] > 0) present.push_back(colour);
  }
  return present;
}

}  // namespace shunt::piecemover
