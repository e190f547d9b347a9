// A solution as `shunt solve --json` prints it.

#pragma once

#include <optional>
#include <string>

#include "io/json.h"
#include "tools/games/game.h"

namespace shunt::games {

// Adds the solution's fields to an object.
void AddToJson(const Solution& solution, io::Json& json);
// Reads the fields that AddToJson writes. Returns nothing if the line is not JSON.
std::optional<Solution> SolutionFromJson(const std::string& line);

}  // namespace shunt::games
