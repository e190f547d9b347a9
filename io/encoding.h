#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace shunt::io {

[[nodiscard]] bool IsAscii(absl::string_view bytes);

// With U+FFFD in place of each byte that is not UTF-8.
std::string ValidUtf8(absl::string_view bytes);

// A file's text. Byte-order marks are dropped, and so are the NULs that pad unmarked UTF-16 and
// UTF-32. Unicode's own line separators become '\n'.
std::string ToUtf8(std::string bytes);

// Respells what word processors and web pages put for spaces, quotes, bullets and digits in ASCII,
// and drops invisible marks. Anything else is kept, and so are the line ends.
std::string ToPlain(absl::string_view utf8);

// For a message: at most a few dozen characters, with control characters escaped.
std::string Excerpt(absl::string_view utf8);

}  // namespace shunt::io
