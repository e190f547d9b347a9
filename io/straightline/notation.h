// How Straight Line's rolls, swaps, turns and lines are written.

#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

std::string ToString(Roll roll);
std::string ToString(Swap swap);
std::string ToString(const Turn& turn);  // A space follows each move, as in the challenge.
std::string ToString(Line line, int size);

// Reads one of the dice's seven faces.
std::optional<Roll> ParseRoll(absl::string_view field);

// Reads any two squares of the board, even if they are not neighbours.
std::optional<Swap> ParseSwap(absl::string_view field, int size);
std::string WhyNoSwap(absl::string_view field, int size);

// Whether the line starts as a turn does, with a digit and then L or D.
bool LooksLikeTurn(absl::string_view content);

absl::Status ParseTurn(absl::string_view content, int size, Turn& turn);

}  // namespace shunt::straightline
