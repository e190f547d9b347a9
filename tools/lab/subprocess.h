#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace shunt::lab {

using Words = std::vector<std::string>;

// Splits at spaces, honouring quotes and backslashes as a shell does. Nothing else is special.
absl::StatusOr<Words> SplitWords(absl::string_view command);
// The reverse.
std::string JoinWords(const Words& words);

// The file that the name stands for, by way of PATH unless it has a slash.
absl::StatusOr<std::string> FindProgram(const std::string& name);

struct Execution {
  enum class End : uint8_t { kExited, kKilled, kTimedOut, kFlooded, kCancelled };

  End end = End::kExited;
  int code = 0;  // The exit code, or the signal that killed it.
  std::string output;
  std::string last_errors;  // The end of its stderr.
  double seconds = 0;
  double cpu_seconds = 0;
};

// Runs a program in a process group of its own, with no shell. Whatever is left of the group is
// killed when the program ends or is stopped.
absl::StatusOr<Execution> Execute(const Words& command, absl::string_view input, double seconds,
                                  const std::atomic<bool>* cancelled = nullptr);

}  // namespace shunt::lab
