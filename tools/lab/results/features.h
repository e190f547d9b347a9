// Choosing and grouping cases by what can be measured on them.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "tools/lab/results/results.h"

namespace shunt::lab {

// The error lists the features that there are.
absl::StatusOr<double> FeatureOf(const io::CaseRecord& puzzle, const std::string& name);

// Conditions such as "size>=50" or "colours=1,density<0.1", all of which must hold.
absl::StatusOr<bool> Satisfies(const io::CaseRecord& puzzle,
                               std::span<const std::string> conditions);

// Keeps the cases that meet the conditions. One that lacks a feature does not, but if all lack it
// that is an error.
absl::Status KeepWhere(const Results& results, std::span<const std::string> conditions,
                       std::vector<int>& cases);

struct Bin {
  std::string label;
  double high;  // It holds the values up to this that no earlier bin does.
};

// One for each value if there are few, otherwise quarters.
std::vector<Bin> BinsFor(std::vector<double> values);

}  // namespace shunt::lab
