#include "tools/lab/problems/problem.h"

#include <utility>

#include "absl/strings/numbers.h"
#include "engine/search/status_macros.h"
#include "tools/games/registry.h"

namespace shunt::lab {

absl::StatusOr<std::unique_ptr<Problem>> Problem::Make(const io::TextFields& settings,
                                                       const std::string& folder) {
  const std::string name = settings.contains("game") ? settings.at("game") : "";
  if (name == kCustom) return CustomProblem(settings, folder);
  SHUNT_ASSIGN_OR_RETURN(const games::Game* game, games::FindGame(name));
  io::TextFields options = settings;
  std::erase_if(options, [game](const auto& option) {
    return !FindParameter(game->generator_options(), option.first).ok();
  });
  SHUNT_ASSIGN_OR_RETURN(strategies::Settings generator, games::GeneratorSettings(*game, options));
  return GameProblem(*game, std::move(generator), folder);
}

std::optional<uint64_t> SeedOf(const std::string& name) {
  uint64_t seed = 0;
  if (absl::SimpleAtoi(name.substr(0, name.find('.')), &seed)) return seed;
  return std::nullopt;
}

}  // namespace shunt::lab
