// Chooses final cells for several colours that are scattered over the board. The colours lie side
// by side, as the strands of one ribbon, along a square spiral. Every piece is then near its
// colour, and one train can serve them all.

#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/piecemover/lattice.h"
#include "engine/piecemover/puzzle.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

struct RibbonShape {
  double passes;  // Times that it crosses the board. With one it is straight.
  double gap;     // Cells from one strand to the next.
  double margin;  // The part of a pass's width that is left at each end.
};

struct Strands {
  Board layout;
  std::array<std::vector<Square>, kMaxColours + 1> squares;  // By colour, from end to end.
};

// The ribbon, turned at random, in the `extent`. A strand is shortened if its colour has too few
// pieces for it. Nothing if two strands would meet.
std::optional<Strands> LayStrands(const Board& board, const Window& extent, RibbonShape shape,
                                  search::Random& random);

// A layout of all the board's pieces, which thicken the strands. Each colour is connected. The
// ribbon may be wider or shorter than the shape.
Board LayRibbon(const Board& board, const Window& extent, RibbonShape shape,
                search::Random& random);

}  // namespace shunt::piecemover
