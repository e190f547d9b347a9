// Chooses final cells for a board of one colour.

#pragma once

#include "engine/piecemover/puzzle.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// A first layout for a board of one colour. Every cell of a tree that joins the pieces must either
// hold a piece in the end or cost a move, so this takes a short tree, and trims the twigs that the
// fewest pieces use until there is a cell for each piece.
Board LayTree(const Board& board, search::Random& random);

}  // namespace shunt::piecemover
