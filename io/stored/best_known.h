// The best value that anyone has found for each case, kept from one experiment to the next.

#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "io/stored/identity.h"

namespace shunt::io {

inline constexpr int kBestKnownFormat = 3;

struct Record {
  double value = 0;
  std::string case_name;
  std::string spec;
  std::optional<std::string> answer;  // It is empty unless the answer was kept.
};

using BestKnown = std::map<std::string, Record>;  // By the case's fingerprint.

struct BestKnownTable {
  // Whether nothing on record shows that the values came from another judge. That judge's files
  // may be unknown, and then its command decides.
  [[nodiscard]] bool LooksJudgedBy(const std::string& other_scorer, const Judge& judge) const;
  // Returns the error for runs that have another judge. `path` is the table's.
  [[nodiscard]] absl::Status Refusal(const std::string& path) const;

  Objective objective;
  // A custom problem's scorer, as it was last typed. Empty if the solvers scored themselves.
  std::string scorer;
  // The fingerprints of the scorers' files that are known to give these values, if any are.
  std::set<std::string> judges;
  BestKnown records;
};

// Refuses a table that was made for another objective than the one given, if any.
absl::StatusOr<BestKnownTable> ReadBestKnown(const std::string& path,
                                             const std::optional<Objective>& objective = {});

// Lets `change` edit the table while no other process can, and returns its records. The
// file need not exist.
absl::StatusOr<BestKnown> UpdateBestKnown(const std::string& path, const Objective& objective,
                                          absl::FunctionRef<absl::Status(BestKnownTable&)> change);

}  // namespace shunt::io
