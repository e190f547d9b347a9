// Run folders as `report`, `show` and `history` read them, and what an experiment leaves for those.

#pragma once

#include <optional>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "tools/lab/results/results.h"

namespace shunt::lab {

struct Archive {
  // Refuses folders that are not scored in the same way.
  static absl::StatusOr<Archive> Read(std::span<const std::string> paths, const io::Warn& warn);

  // The solvers that a report shows: of a long history only the newest ten versions and the best,
  // and not a sweep's settings once a comparison has followed it.
  [[nodiscard]] std::vector<int> Shortlist(const io::Warn& warn) const;

  Results results;
  // Without cases that were later changed, and solvers that were set aside.
  Selection all;
  io::ProblemSettings problem;
  std::string judge;  // The judge of the latest version.
  // These are only for a single folder.
  io::StoredConclusion conclusion;
  std::optional<Findings> sweep;
};

// `cases` are all that the experiment was given, and `sweep` is null for a comparison.
absl::Status SaveConclusion(const std::string& folder, const Results& results,
                            const Selection& selection, std::span<const int> cases,
                            const View& view, const Findings* sweep);

}  // namespace shunt::lab
