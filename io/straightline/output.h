// Straight Line's output.txt: the input as it is used, the player's swaps, the win and the total.

#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "engine/straightline/puzzle.h"
#include "io/straightline/input.h"
#include "io/text.h"

namespace shunt::straightline {

// `plan` must win by filling `line`.
std::string FormatOutput(const Input& input, const Plan& plan, Line line, double seconds);

// Returns limits that any answer fits, although an answer repeats its input.
io::Capacity OutputCapacity(const Input& input);

// A swap of the player's that is illegal, unreadable or missing.
struct WrongSwap {
  size_t turn = 0;           // The turn under which the answer has it.
  std::optional<Swap> swap;  // Nothing, unless it names two cells of the board.
};

struct Judgement {
  Plan plan;                       // The legal swaps before the first fault.
  absl::Status fault;              // Names the first wrong line.
  std::optional<WrongSwap> wrong;  // Set if the fault is a swap's.
  std::string blame;               // A few words on a fault that is not a swap's.
  std::optional<Line> line;        // The line that wins. Of several, it is the one that is claimed.
};

Judgement JudgeOutput(const Puzzle& puzzle, const io::Text& output);

}  // namespace shunt::straightline
