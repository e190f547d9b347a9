// Finishes a board on which only a few pieces are apart from their colours.

#pragma once

#include <cstddef>
#include <optional>

#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// Only the *strays*: the pieces that are not in the largest group of their colour.
Board StraysOf(Board board);

// Carries the strays home one at a time, digging through whatever is in the way. That suits a board
// that is nearly finished, however solid it is. Nothing if it would take `limit` moves or more, or
// the budget ends. Each call may take other ways.
std::optional<Plan> FerryStrays(const Board& board, size_t limit, search::Random& random,
                                search::Budget& budget);

}  // namespace shunt::piecemover
