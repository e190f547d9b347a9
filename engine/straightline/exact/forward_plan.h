// Turns what the backward search has found into an answer.

#pragma once

#include <optional>
#include <span>

#include "engine/straightline/exact/position.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

// Turns a backward path into swaps, choosing each wait. They end with the first win. There
// may be none, if the line is full before the last swap.
std::optional<Plan> PlayForward(const Script& script, std::span<const BackwardMove> path);

// All of those swaps, whatever they fill on the way.
Plan SwapsOf(const Script& script, std::span<const BackwardMove> path);

}  // namespace shunt::straightline
