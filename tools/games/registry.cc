#include "tools/games/registry.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/status_macros.h"
#include "io/files.h"

namespace shunt::games {

std::span<const Game* const> AllGames() {
  static const std::array kGames = {&StraightLine(), &PieceMover()};
  return kGames;
}

absl::StatusOr<const Game*> FindGame(absl::string_view name) {
  std::vector<absl::string_view> names;
  for (const Game* game : AllGames()) {
    if (game->name() == name) return game;
    names.push_back(game->name());
  }
  return absl::InvalidArgumentError(
      absl::StrCat("unknown game '", name, "'; there are ", absl::StrJoin(names, ", ")));
}

absl::StatusOr<strategies::Settings> GeneratorSettings(
    const Game& game, const std::map<std::string, std::string>& options) {
  strategies::Settings settings;
  for (const auto& [name, value] : options) {
    const auto option = FindParameter(game.generator_options(), name);
    if (!option.ok()) {
      return absl::InvalidArgumentError(absl::StrCat(game.name(), " has no option --", name));
    }
    SHUNT_RETURN_IF_ERROR(settings.Set(**option, value));
  }
  return settings;
}

absl::StatusOr<OpenCase> ReadCase(io::Text text, const Game* game) {
  if (text.lines().empty()) return text.ErrorAtEnd("the file is empty");
  if (game == nullptr) {
    const auto games = AllGames();
    const auto found =
        std::ranges::find_if(games, [&](const Game* other) { return other->Recognises(text); });
    if (found == games.end()) {
      return text.ErrorAt(text.lines().front(), "this is not a puzzle: it has no board of digits");
    }
    game = *found;
  }
  SHUNT_ASSIGN_OR_RETURN(std::unique_ptr<Case> puzzle, game->Read(std::move(text)));
  return OpenCase{game, std::move(puzzle)};
}

absl::StatusOr<OpenCase> ReadCase(const std::string& path, const Game* game) {
  const auto is_whole = [game](const io::Text& text) {
    return std::ranges::any_of(AllGames(), [&](const Game* other) {
      return (game == nullptr || game == other) && other->IsWhole(text);
    });
  };
  SHUNT_ASSIGN_OR_RETURN(std::string bytes, io::ReadUntilWhole(path, is_whole));
  for (const Game* other : AllGames()) {
    if (game != nullptr && game != other) continue;
    if (std::unique_ptr<Case> puzzle = other->ReadPlain(bytes))
      return OpenCase{other, std::move(puzzle)};
  }
  SHUNT_ASSIGN_OR_RETURN(io::Text text, io::Text::Decode(io::NameOfInput(path), std::move(bytes)));
  return ReadCase(std::move(text), game);
}

}  // namespace shunt::games
