// Breadth-first search over every move, sharing nothing with the searches.

#pragma once

#include <optional>

#include "engine/piecemover/puzzle.h"
#include "engine/straightline/puzzle.h"

namespace shunt::test {

// For boards up to 8 x 8. Nothing if the turns run out first.
std::optional<int> FewestSwaps(const straightline::Puzzle& puzzle);

// The same, if only this line in this colour counts.
std::optional<int> FewestSwaps(const straightline::Puzzle& puzzle, straightline::Line line,
                               straightline::Colour colour);

// Nothing if no sequence of pushes connects the colours.
std::optional<int> FewestPushes(const piecemover::Board& board);

}  // namespace shunt::test
