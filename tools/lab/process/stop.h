// The ways in which an experiment can stop short with no error.

#pragma once

#include <cstdint>
#include <optional>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace shunt::lab {

enum class Stop : uint8_t { kInterrupted, kRunsLost, kProgramChanged, kLeftToOtherShards };

// A stop travels in a status, since it must end the work at hand just as an error does.
absl::Status Stopped(Stop stop, absl::string_view message);
inline absl::Status Interrupted() { return Stopped(Stop::kInterrupted, "interrupted"); }
// Returns nothing for a success or an error.
std::optional<Stop> StopIn(const absl::Status& status);

}  // namespace shunt::lab
