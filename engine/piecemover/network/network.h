// A plan without time: for each colour a tree of tracks, and how many pieces take each link.
//
// A step of the timetable's annealer moves a few pieces, so it cannot move a trunk that many use,
// nor bridge a branch at another place. A step here can, and is far quicker.

#pragma once

#include <optional>
#include <vector>

#include "engine/piecemover/layout/layout_search.h"
#include "engine/piecemover/network/traffic.h"
#include "engine/piecemover/puzzle.h"
#include "engine/search/anneal.h"
#include "engine/search/budget.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

using Network = std::vector<Traffic>;  // By colour, from the first.

struct NetworkOptions {
  search::AnnealOptions schedule;  // In moves.
  double spacing;                  // The usual distance between two pieces of one colour.
  double seconds;                  // About how long the budget lasts.
  int enough = 0;                  // A cost that ends the annealing of a lone colour.
};

// Starts from tracks to a layout of the board, whose colours are 1, 2 and so on. The colours take
// turns, each keeping its core off the others'. Nothing if the flows are too large to be tabulated.
std::optional<Network> AnnealNetwork(const Board& board, const Board& layout,
                                     const NetworkOptions& options, search::Random& random,
                                     search::Budget& budget);

Board LayoutOf(const Network& network, int size);

// Where each piece ends if it follows the traffic, straight on where it can.
std::vector<Journey> JourneysOf(Network network, const Board& board);

}  // namespace shunt::piecemover
