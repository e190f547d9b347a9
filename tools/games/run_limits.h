// Turns the limits that a user gives into those of a search.

#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "engine/search/budget.h"
#include "engine/search/workers.h"

namespace shunt::games {

inline constexpr double kDefaultSeconds = 10;

// What a user allows one puzzle.
struct RunLimits {
  std::optional<double> seconds;  // This time includes reading and writing.
  std::optional<int64_t> work;
  int threads = search::kAllCores;
  uint64_t seed = 1;

  // The default time limit applies only if there is no work limit.
  [[nodiscard]] std::optional<double> EffectiveSeconds() const {
    return seconds || work ? seconds : kDefaultSeconds;
  }

  // Ends the search early enough for the answer to be checked and written in time.
  [[nodiscard]] search::Limits ForSearch(search::Clock::time_point opened,
                                         const std::atomic<bool>& cancelled) const;
};

}  // namespace shunt::games
