// A fast reader for a file that is exactly as the challenge writes it, since the time breaks ties.
// It checks all of the file in one pass, and keeps no list of lines.
//
// Invariant: if this reader accepts a file, ReadInput gives the same puzzle and no warning.

#pragma once

#include <optional>
#include <string>

#include "io/straightline/input.h"

namespace shunt::straightline {

// Moves the bytes into the result if it succeeds, and otherwise leaves them as they are.
std::optional<Input> ReadPlainInput(std::string& bytes);

}  // namespace shunt::straightline
