// Brings back the case and the replay of a run that is in a run folder.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "io/display/replay.h"
#include "io/stored/run_folder.h"

namespace shunt::lab {

// The case as the folder kept it, or as its seed makes it again.
absl::StatusOr<std::string> InputOf(const io::CaseRecord& puzzle, const io::RunFolder& folder);

// Only for a built-in game.
absl::StatusOr<io::Replay> FilmOf(const io::CaseRecord& puzzle, const io::RunFolder& folder,
                                  std::string answer);

}  // namespace shunt::lab
