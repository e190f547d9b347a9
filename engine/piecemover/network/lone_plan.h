// Turns the network of a board of one colour into pushes.

#pragma once

#include "engine/piecemover/network/traffic.h"
#include "engine/piecemover/puzzle.h"

namespace shunt::piecemover {

// The fewest pushes that carry the traffic, for a board of one colour. The traffic is on a tree.
Plan LonePlan(const Board& board, Traffic traffic);

}  // namespace shunt::piecemover
