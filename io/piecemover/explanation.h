#pragma once

#include "engine/piecemover/puzzle.h"
#include "io/explanation.h"

namespace shunt::piecemover {

io::Explanation Explain(const Board& board, int lower_bound);

}  // namespace shunt::piecemover
