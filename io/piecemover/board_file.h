// PieceMover's board: its size, which may be left out, then the rows.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "engine/piecemover/puzzle.h"
#include "io/text.h"

namespace shunt::piecemover {

bool LooksLikeBoard(const io::Text& text);

// Whether it starts with a size and has that many whole rows, as a marathon tester sends it.
bool IsWholeBoard(const io::Text& text);

absl::StatusOr<Board> ReadBoard(const io::Text& text);

std::string FormatBoard(const Board& board);

}  // namespace shunt::piecemover
