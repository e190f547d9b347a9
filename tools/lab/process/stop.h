// The ways in which an experiment can stop short with no error.

#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/cord.h"

namespace shunt::lab {

// What signals have done to this process.
struct Interrupts {
  std::atomic<bool> cancelled = false;
  std::atomic<int> resumptions = 0;  // The times that it has gone on after being suspended.
};

enum class Stop : uint8_t {
  kInterrupted,
  kNotBegun,
  kRunsLost,
  kProgramChanged,
  kLeftToOtherShards
};

inline constexpr absl::string_view kStopPayload = "shunt.lab.Stop";

// A stop travels in a status, since it must end the work at hand just as an error does.
inline absl::Status Stopped(Stop stop, absl::string_view message) {
  absl::Status status = absl::AbortedError(message);
  // Clang 18 and later cannot link the Cord(std::string&&) of an Abseil that GCC built.
  const std::string payload(1, static_cast<char>(stop));
  status.SetPayload(kStopPayload, absl::Cord(payload));
  return status;
}

inline absl::Status Interrupted() { return Stopped(Stop::kInterrupted, "interrupted"); }

// Returns nothing for a success or an error.
inline std::optional<Stop> StopIn(const absl::Status& status) {
  const auto payload = status.GetPayload(kStopPayload);
  return payload ? std::optional(static_cast<Stop>((*payload)[0])) : std::nullopt;
}

}  // namespace shunt::lab
