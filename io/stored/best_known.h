// The best value that anyone has found for each case, kept from one experiment to the next.

#pragma once

#include <map>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "io/stored/objective.h"

namespace shunt::io {

inline constexpr int kBestKnownFormat = 2;

struct Record {
  double value = 0;
  std::string case_name;
  std::string spec;
  std::optional<std::string> answer;  // If it was kept.
};

using BestKnown = std::map<std::string, Record>;  // By the case's fingerprint.

// Refuses a table that was made for another objective than the one given, if any.
absl::StatusOr<BestKnown> ReadBestKnown(const std::string& path,
                                        const std::optional<Objective>& objective = {});

// Adds what is new or better to the file, which need not exist, and returns the whole table.
absl::StatusOr<BestKnown> UpdateBestKnown(const std::string& path, const Objective& objective,
                                          const BestKnown& found);

}  // namespace shunt::io
