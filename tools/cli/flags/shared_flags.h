// Flags that several commands have.

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "strategies/parameter.h"
#include "tools/cli/flags/command_line.h"
#include "tools/games/game.h"
#include "tools/games/run_limits.h"

namespace shunt::cli {

// The flag is `--` and the parameter's name.
void DeclareNumber(Flags& flags, strategies::Parameter parameter, const std::string& kind,
                   std::function<void(double)> set);

void DeclareSeed(Flags& flags, std::function<void(uint64_t)> set, const std::string& help);
void DeclareLimits(Flags& flags, games::RunLimits& limits,
                   double default_seconds = games::kDefaultSeconds);
std::string GameChoices();
void DeclareGame(Flags& flags, const std::string& name, const games::Game*& game,
                 const std::string& help);

// A list such as 3,17,40..45. Each seed is kept once, in the order given.
void DeclareSeeds(Flags& flags, std::vector<uint64_t>& seeds, const std::string& help);

// Refuses an output whose ending promises a picture or the like. For any other ending that is not
// `known`, it warns that the file will be `written` all the same.
absl::Status CheckEnding(const std::string& path, const std::vector<std::string>& known,
                         const std::string& written);
std::string EndingOf(const std::string& path);

// The options of every game's generator, to be checked once the game is known.
void DeclareGeneratorOptions(Flags& flags, std::map<std::string, std::string>& values);

}  // namespace shunt::cli
