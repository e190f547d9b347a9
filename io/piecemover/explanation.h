// What `shunt explain` says of a PieceMover board.

#pragma once

#include "engine/piecemover/puzzle.h"
#include "io/display/explanation.h"

namespace shunt::piecemover {

io::Explanation Explain(const Board& board, int lower_bound);

}  // namespace shunt::piecemover
