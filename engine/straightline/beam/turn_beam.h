// Straight Line as a problem for the library's beam.

#pragma once

#include <optional>
#include <span>

#include "engine/search/budget.h"
#include "engine/search/workers.h"
#include "engine/straightline/beam/target.h"
#include "engine/straightline/model/script.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

struct TurnBeamOptions {
  int width = 64;  // Positions kept after each turn.
  int branch = 6;  // Ways to play a turn that are tried from each position.
  int threads = 1;
};

// Beam search forwards from the start, a whole turn to a layer, towards any of the targets. A
// position is ranked by what it has to spare: the price of the slots left, less the cheapest
// assignment of its pieces to the target's line.
std::optional<Plan> SearchByTurns(const Script& script, std::span<const Target> targets,
                                  const TurnBeamOptions& options, search::Workers& workers,
                                  search::Budget& budget);

}  // namespace shunt::straightline
