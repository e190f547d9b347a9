// PieceMover's answer: the number of moves, which may be left out, then the moves.

#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "engine/piecemover/puzzle.h"
#include "io/text.h"

namespace shunt::piecemover {

// Returns limits that any answer of shunt's fits.
io::Capacity AnswerCapacity(const Board& board);

std::string FormatAnswer(const Plan& plan);

struct Judgement {
  Plan plan;                    // The legal moves before the first fault.
  absl::Status fault;           // Names the first wrong line.
  bool blames_move = false;     // False if the count or the final board is at fault.
  std::optional<Push> illegal;  // The wrong move, if it could be read.
};

Judgement JudgeAnswer(Board board, const io::Text& answer);

}  // namespace shunt::piecemover
