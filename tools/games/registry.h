// Finds the game that a name or a file belongs to.

#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "tools/games/game.h"

namespace shunt::games {

const Game& StraightLine();
const Game& PieceMover();

// Returns the games in the order in which they are asked to recognise a file.
std::span<const Game* const> AllGames();

absl::StatusOr<const Game*> FindGame(absl::string_view name);

// Checks the options of the game's generator, which are keyed by the names of their flags.
absl::StatusOr<strategies::Settings> GeneratorSettings(
    const Game& game, const std::map<std::string, std::string>& options);

struct OpenCase {
  const Game* game = nullptr;
  std::unique_ptr<Case> puzzle;
};

// Reads a puzzle of `game`, or of whichever game recognises it if that is null.
absl::StatusOr<OpenCase> ReadCase(io::Text text, const Game* game = nullptr);
absl::StatusOr<OpenCase> ReadCase(const std::string& path, const Game* game = nullptr);

}  // namespace shunt::games
