#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "io/run_folder.h"
#include "tools/games/game.h"

namespace shunt::lab {

// Where an experiment's puzzles come from: a folder, or the game's generator. A case is known by a
// file's name, which for a generated one is what `generate --seeds` would call it.
struct CaseSource {
  const games::Game* game = nullptr;  // For a folder, null until a file has shown it.
  std::string folder;
  io::TextFields generator_options;

  struct Loaded {
    std::unique_ptr<games::Case> puzzle;
    io::CaseRecord record;
    const games::Game* game;
  };

  [[nodiscard]] absl::StatusOr<Loaded> Load(const std::string& name) const;
};

struct Survey {
  std::vector<io::CaseRecord> cases;
  std::vector<absl::Status> unreadable;
};

// Reads each case once, keeping those that meet the conditions. Sets the source's game.
absl::StatusOr<Survey> SurveyCases(CaseSource& source, std::span<const std::string> names,
                                   std::span<const std::string> conditions);

}  // namespace shunt::lab
