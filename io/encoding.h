// Turns the bytes of a file into plain text.

#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace shunt::io {

[[nodiscard]] bool IsAscii(absl::string_view bytes);

// Decodes the bytes as UTF-8, with U+FFFD in place of whatever is not.
std::string ValidUtf8(absl::string_view bytes);

// Respells what word processors and web pages put for spaces, quotes, bullets and digits in ASCII,
// and drops invisible marks. Anything else is kept, and so are the line ends.
std::string ToPlain(absl::string_view text);

// Quotes the text for a message: at most a few dozen characters of it, with control characters
// escaped.
std::string Excerpt(absl::string_view text);

}  // namespace shunt::io
