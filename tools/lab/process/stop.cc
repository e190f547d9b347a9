#include "tools/lab/process/stop.h"

#include <string>

#include "absl/strings/cord.h"

namespace shunt::lab {
namespace {

constexpr absl::string_view kStopPayload = "shunt.lab.Stop";

}  // namespace

absl::Status Stopped(Stop stop, absl::string_view message) {
  absl::Status status = absl::AbortedError(message);
  status.SetPayload(kStopPayload, absl::Cord(std::string(1, static_cast<char>(stop))));
  return status;
}

std::optional<Stop> StopIn(const absl::Status& status) {
  const auto payload = status.GetPayload(kStopPayload);
  return payload ? std::optional(static_cast<Stop>((*payload)[0])) : std::nullopt;
}

}  // namespace shunt::lab
