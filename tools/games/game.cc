#include "tools/games/game.h"

#include <array>

namespace shunt::games {

absl::string_view NameOf(Status status) {
  constexpr std::array<absl::string_view, 5> kNames = {"optimal", "feasible", "unsolvable",
                                                       "not-found", "error"};
  return kNames[static_cast<size_t>(status)];
}

}  // namespace shunt::games
