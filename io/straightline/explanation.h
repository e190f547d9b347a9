// What `shunt explain` says of a game of Straight Line.

#pragma once

#include <span>

#include "engine/straightline/exact/survey.h"
#include "io/display/explanation.h"

namespace shunt::straightline {

io::Explanation Explain(const Puzzle& puzzle, const Outcome& known,
                        std::span<const GoalFacts> goals);

}  // namespace shunt::straightline
