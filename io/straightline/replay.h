// Turns a Straight Line answer into the steps of a replay.

#pragma once

#include "engine/straightline/puzzle.h"
#include "io/display/replay.h"
#include "io/text.h"

namespace shunt::straightline {

io::Replay ReplayOf(const Puzzle& puzzle, const io::Text& output);

}  // namespace shunt::straightline
