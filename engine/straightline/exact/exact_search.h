// Finds the shortest win, and proves that there is none shorter.

#pragma once

#include <optional>

#include "engine/search/budget.h"
#include "engine/straightline/exact/options.h"
#include "engine/straightline/model/script.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

// Raises `known.lower_bound` until it meets the shortest win, which is `known.plan` if there is
// none shorter, or until the budget runs out.
Outcome SearchExactly(const Script& script, Outcome known, const ExactOptions& options,
                      search::Budget& budget);

// The shortest win with this one roll, if there is any. It takes microseconds.
std::optional<Plan> WinInTurn(const Board& board, Roll roll);

}  // namespace shunt::straightline
