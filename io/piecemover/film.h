// Turns a PieceMover answer into the steps of a replay.

#pragma once

#include "engine/piecemover/puzzle.h"
#include "io/display/film.h"
#include "io/text.h"

namespace shunt::piecemover {

io::Film FilmOf(Board board, const io::Text& answer);

}  // namespace shunt::piecemover
