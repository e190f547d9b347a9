// Chooses the rows along which conveyors.h carries the pieces.

#pragma once

#include <vector>

#include "engine/piecemover/puzzle.h"

namespace shunt::piecemover {

// The rows that make the cheapest conveyors, from the top. The first is `first` or a later one, so
// that the bins have room above it. A train needs room too, so the others have at most
// `most_pieces`.
std::vector<int> ConveyorRows(const Board& board, int first, int most_pieces);

}  // namespace shunt::piecemover
