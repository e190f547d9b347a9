// Writes files so that a failure never loses what was there.

#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace shunt::io {

// Writes all the bytes, or returns false and sets errno.
[[nodiscard]] bool WriteAll(int descriptor, absl::string_view bytes);

// Replaces a regular file atomically, so that a failure leaves the old one. It keeps its owner
// and mode. Writes into a device, a pipe, or an open descriptor such as /dev/fd/3.
// A new file has `mode`, less the umask.
absl::Status WriteFile(const std::string& path, absl::string_view bytes, int mode = 0666);

// Writes as WriteFile does, and has the bytes and then the name on the disk before it returns. So a
// power cut leaves the old file or the new one, and never an empty one.
absl::Status StoreFile(const std::string& path, absl::string_view bytes, int mode = 0666);

// Returns the file that WriteFile would write, even if the path is a link to one that does not
// exist yet.
std::string BehindLinks(const std::string& path);

// Fails now if WriteFile plainly would later, or if it would destroy the file `input`.
absl::Status CheckWritable(const std::string& path, const std::string& input = "");

}  // namespace shunt::io
