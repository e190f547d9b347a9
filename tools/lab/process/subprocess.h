// Runs a user's command under limits of time and memory.

#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "io/text.h"
#include "tools/lab/process/words.h"

namespace shunt::lab {

inline constexpr const char* kOwnProgram = "/proc/self/exe";

// The limits are for the program together with all its descendants.
struct Launch {
  Words command;
  absl::string_view input;
  double seconds = 0;
  const std::atomic<bool>* cancelled = nullptr;
  std::optional<double> memory_mb;
  size_t output_bytes = io::kMaxFileBytes;
  double grace =
      0;  // If it is above 0, SIGTERM comes at the time limit, and SIGKILL so much later.
  std::string overlay;  // An empty folder, if the program is to run in an overlay.
  // This sees all of stderr, though only its end is kept.
  std::function<void(absl::string_view)> on_error_line;
};

struct Execution {
  enum class End : uint8_t { kExited, kKilled, kTimedOut, kFlooded, kOverMemory, kCancelled };

  [[nodiscard]] bool succeeded() const { return end == End::kExited && code == 0; }
  // Returns words such as "exit code 3".
  [[nodiscard]] std::string DescribeEnd() const;

  End end = End::kExited;
  int code = 0;  // The exit code, or the signal that killed it.
  std::string output;
  std::string last_errors;  // The end of its stderr.
  double seconds = 0;
  double cpu_seconds = 0;
  double peak_mb = 0;
  bool is_late = false;  // Whether it ran into its grace.
  bool stalled = false;  // Whether shunt was suspended meanwhile, so the time means nothing.
};

// Runs a program, with no shell, until it has ended and its output is closed. A process that it
// leaves behind may hold the output open only until it has been idle for a second. No descendant
// outlives this call, or shunt. The error is kPermissionDenied only if its overlay was refused.
absl::StatusOr<Execution> Execute(const Launch& launch);

}  // namespace shunt::lab
