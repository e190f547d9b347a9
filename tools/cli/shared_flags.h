// Flags that several commands have.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "strategies/parameter.h"
#include "tools/cli/command_line.h"
#include "tools/games/game.h"
#include "tools/games/run_limits.h"

namespace shunt::cli {

// The flag is `--` and the parameter's name.
void DeclareNumber(Flags& flags, const strategies::Parameter& parameter, const std::string& kind,
                   std::function<void(double)> set);

void DeclareSeed(Flags& flags, std::function<void(uint64_t)> set, const std::string& help);
void DeclareLimits(Flags& flags, games::RunLimits& limits);
void DeclareGame(Flags& flags, const std::string& name, const games::Game*& game,
                 const std::string& help);

struct SeedRange {
  uint64_t first = 1;
  uint64_t last = 1;
};

void DeclareSeeds(Flags& flags, std::optional<SeedRange>& seeds, const std::string& help);

std::string FileNameFor(uint64_t seed);

// The options of every game's generator, to be checked once the game is known.
class GeneratorFlags {
 public:
  void Declare(Flags& flags);
  [[nodiscard]] const std::map<std::string, std::string>& values() const { return values_; }

 private:
  std::map<std::string, std::string> values_;
};

}  // namespace shunt::cli
