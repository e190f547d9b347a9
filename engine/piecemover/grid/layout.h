// Where the pieces end, and whether a cell can be spared without splitting its colour.

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "engine/piecemover/lattice.h"
#include "engine/piecemover/puzzle.h"

namespace shunt::piecemover {

class Layout {
 public:
  static constexpr Colour kHidden = 0xff;  // Neither empty nor a colour, as the border is.

  explicit Layout(const Board& board);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }

  Colour operator[](int cell) const { return colours_[cell]; }
  [[nodiscard]] int count(Colour colour) const { return counts_[colour]; }

  void Set(int cell, Colour colour) {
    --counts_[colours_[cell]];
    ++counts_[colours_[cell] = colour];
  }

  [[nodiscard]] int SidesOn(int cell, Colour colour) const {
    int sides = 0;
    for (const int offset : lattice_.offsets()) sides += colours_[cell + offset] == colour ? 1 : 0;
    return sides;
  }

  // The groups of the colour that touch a side of the cell, as far as its 3 x 3 block can tell.
  [[nodiscard]] int GroupsAround(int cell, Colour colour) const {
    return std::popcount(GroupLeaders(cell, colour));
  }

  // If a strand turns a corner on the cell, the other corner by which it could. Otherwise the cell.
  [[nodiscard]] int InsideOfBend(int cell) const {
    int sum = 0;
    for (const int offset : lattice_.offsets())
      sum += colours_[cell + offset] == colours_[cell] ? offset : 0;
    return SidesOn(cell, colours_[cell]) == 2 ? cell + sum : cell;
  }

  // Whether the cell's colour stays connected without it. It looks at up to `effort` cells beyond
  // the 3 x 3 block, and if those do not settle it, says no.
  bool CanSpare(int cell, int effort) {
    return GroupsAround(cell, colours_[cell]) <= 1 || (effort > 0 && GroupsMeet(cell, effort));
  }

  // A hidden cell still counts as its colour's, but connects nothing.
  void Hide(int cell) { colours_[cell] = kHidden; }
  void Reveal(int cell, Colour colour) { colours_[cell] = colour; }

  // Hides the cells outside the region, so that connections through them do not count.
  void Confine(const Window& region);
  void Adopt(const Layout& copy, const Window& region);

  [[nodiscard]] Board ToBoard() const;

 private:
  // A bit for the first side of each group, by its place in the ring.
  [[nodiscard]] unsigned GroupLeaders(int cell, Colour colour) const {
    unsigned members = 0;
    for (int place = 0; place < 8; ++place) {
      members |= static_cast<unsigned>(colours_[cell + ring_[place]] == colour) << place;
    }
    // A side leads unless the corner and the side before it in the ring join it to their group.
    const unsigned twice = members << 8 | members;
    return members == 0xff ? 1 : members & 0x55 & ~(twice >> 7 & twice >> 6);
  }
  bool GroupsMeet(int cell, int effort);

  Lattice lattice_;
  std::array<int, 8> ring_;  // Clockwise, with the four sides at the even places.
  std::vector<Colour> colours_;
  std::array<int, kMaxColours + 1> counts_{};

  std::vector<uint8_t> reached_by_;  // The group that reached the cell; 0 between calls.
  std::vector<int16_t> queue_;
};

}  // namespace shunt::piecemover
