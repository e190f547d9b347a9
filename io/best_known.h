// The fewest moves that anyone has found for each case, kept from one experiment to the next.

#pragma once

#include <map>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace shunt::io {

inline constexpr int kBestKnownFormat = 1;

struct Record {
  int moves = 0;
  std::string case_name;
  std::string spec;
};

using BestKnown = std::map<std::string, Record>;  // By the case's fingerprint.

absl::StatusOr<BestKnown> ReadBestKnown(const std::string& path);

// Adds what is new or better to the file, which need not exist, and returns the whole table.
absl::StatusOr<BestKnown> UpdateBestKnown(const std::string& path, const BestKnown& found);

}  // namespace shunt::io
