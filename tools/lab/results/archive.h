// Run folders as `report`, `show` and `history` read them, and what an experiment leaves for those.

#pragma once

#include <optional>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "io/display/replay.h"
#include "io/stored/run_folder.h"
#include "tools/lab/results/results.h"

namespace shunt::lab {

struct Archive {
  // Refuses folders that are not scored in the same way. Without `rank_by`, it takes their own
  // measure.
  static absl::StatusOr<Archive> Read(std::span<const std::string> paths, const io::Warn& warn,
                                      std::optional<io::Measure> rank_by = {});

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

// Returns the path that {build} stands for in a version's command.
std::string BuildFolderOf(const std::string& run_folder, const io::SolverId& id);

// Returns the folder's conclusion after an experiment. `sweep` is null for a comparison.
io::StoredConclusion Conclude(const io::RunFolder& folder, const Results& results,
                              const Selection& selection, const View& view, const Findings* sweep);

// The case as the folder kept it, or as its seed makes it again.
absl::StatusOr<std::string> InputOf(const io::CaseRecord& puzzle, const io::RunFolder& folder);

// Only for a built-in game.
absl::StatusOr<io::Replay> ReplayOf(const io::CaseRecord& puzzle, const io::RunFolder& folder,
                                    std::string answer);

}  // namespace shunt::lab
