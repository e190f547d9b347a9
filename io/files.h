// Reads files and lists folders, with errors that name the path and the cause.

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "io/descriptor.h"
#include "io/text.h"

namespace shunt::io {

// As a path, "-" is standard input or standard output.
inline constexpr absl::string_view kStandardStream = "-";

// Returns the error "path: cannot <action>: <what errno says>".
absl::Status FileError(absl::string_view path, absl::string_view action);

// Returns the name by which messages call the input.
std::string NameOfInput(const std::string& path);

absl::StatusOr<std::string> ReadBytes(const std::string& path, size_t max_bytes = kMaxFileBytes);

absl::StatusOr<Text> ReadText(const std::string& path, const Capacity& capacity = {});

// Reads the bytes. Whenever a pipe falls silent, `is_whole` may end the reading with what has come.
absl::StatusOr<std::string> ReadUntilWhole(const std::string& path,
                                           absl::FunctionRef<bool(const Text&)> is_whole);

// Returns when the file was last written or replaced, in nanoseconds since 1970, or 0 if there is
// none.
int64_t TimeOfChange(const std::string& path);

absl::Status MakeFolder(const std::string& path);

// Returns the sorted names in a folder, without folders and hidden files.
absl::StatusOr<std::vector<std::string>> ListFiles(const std::string& folder);

// Waits for an advisory lock, which is held until the descriptor closes or the process ends.
// If `keeps_waiting` is given, it is asked again and again while another process holds the lock.
absl::StatusOr<Descriptor> Lock(const std::string& path, bool shared = false,
                                const std::function<bool()>& keeps_waiting = nullptr);

}  // namespace shunt::io
