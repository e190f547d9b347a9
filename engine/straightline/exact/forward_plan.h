#pragma once

#include <optional>
#include <span>

#include "engine/straightline/exact/position.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

// Turns a backward path into swaps, choosing each wait. Fails if the gap traces back to the
// goal's colour, which means that the line is full before the last swap.
std::optional<Plan> PlayForward(const Script& script, std::span<const BackwardMove> path);

}  // namespace shunt::straightline
