// Straight Line's output.txt: the input as it is used, the player's swaps, the win and the total.

#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "engine/straightline/puzzle.h"
#include "io/straightline/input.h"
#include "io/text.h"

namespace shunt::straightline {

// `plan` must win by filling `line`.
std::string FormatOutput(const Input& input, const Plan& plan, Line line, double seconds);

// Room for any answer, which repeats the input.
io::Capacity OutputCapacity(const Input& input);

struct Judgement {
  Plan plan;                    // The legal swaps before the first fault.
  absl::Status fault;           // Names the first wrong line.
  std::optional<Swap> illegal;  // If that is a swap on the board.
  // What is wrong, in a few words, unless that is a move that is illegal or cannot be read.
  std::string blame;
};

Judgement JudgeOutput(const Puzzle& puzzle, const io::Text& output);

}  // namespace shunt::straightline
