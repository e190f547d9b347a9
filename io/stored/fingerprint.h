// Short digests, by which a run folder recognises a case or a program.

#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace shunt::io {

// Twelve hexadecimal digits that tell contents apart. Stored files hold them, so unlike Abseil's
// hashes they are the same in every process and release. They resist accidents, not forgers.
std::string Fingerprint(absl::string_view bytes);

}  // namespace shunt::io
