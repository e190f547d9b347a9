// The quick way in, for a file exactly as the challenge writes it, since the time breaks ties. It
// checks all of the file in one pass, and keeps no list of lines.
//
// Invariant: whatever it accepts, ReadInput reads alike and without a warning.

#pragma once

#include <optional>
#include <string>

#include "io/straightline/input.h"

namespace shunt::straightline {

// Takes the bytes only if it succeeds.
std::optional<Input> ReadPlainInput(std::string& bytes);

}  // namespace shunt::straightline
