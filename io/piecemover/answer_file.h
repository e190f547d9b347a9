// PieceMover's answer: the number of moves, which may be left out, then the moves.

#pragma once

#include <string>

#include "absl/status/status.h"
#include "engine/piecemover/puzzle.h"
#include "io/text.h"

namespace shunt::piecemover {

inline constexpr size_t kMaxMoves = 1'000'000;

std::string FormatAnswer(const Plan& plan);

struct Judgement {
  Plan plan;           // The legal moves before the first fault.
  absl::Status fault;  // Names the first wrong line.
};

Judgement JudgeAnswer(Board board, const io::Text& answer);

}  // namespace shunt::piecemover
