// Breadth-first search over every move, with its own statement of the rules.

#pragma once

#include <optional>

#include "engine/straightline/puzzle.h"

namespace shunt::test {

// For boards up to 8 x 8. Nothing if the turns run out first.
std::optional<int> FewestSwaps(const straightline::Puzzle& puzzle);

}  // namespace shunt::test
