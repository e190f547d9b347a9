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

  // Chooses what a report shows: of a long history only the newest ten versions and the best, and
  // not a sweep's settings once a comparison has followed it.
  [[nodiscard]] std::vector<int> Shortlist(std::vector<int> solvers) const;

  Results results;
  // It has neither the cases that were later changed, nor the solvers that were set aside.
  Selection all;
  io::ProblemSettings problem;
  io::Judge judge;  // The judge of the latest runs. Only that judge's runs are ranked.
  // These are only for a single folder.
  io::StoredConclusion conclusion;
  std::optional<Findings> sweep;
};

// Returns the folder's conclusion after an experiment. `sweep` is null for a comparison.
io::StoredConclusion Conclude(const io::RunFolder& folder, const Results& results,
                              const Selection& selection, const View& view, const Findings* sweep);

}  // namespace shunt::lab
