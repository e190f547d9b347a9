// Turns a Straight Line answer into the steps of a replay.

#pragma once

#include "engine/straightline/puzzle.h"
#include "io/display/film.h"
#include "io/text.h"

namespace shunt::straightline {

io::Film FilmOf(const Puzzle& puzzle, const io::Text& output);

}  // namespace shunt::straightline
