#include "engine/piecemover/tuning.h"

#include <algorithm>
#include <cmath>

namespace shunt::piecemover {

Traits::Traits(const Board& board)
    : size(board.size),
      colours(static_cast<int>(board.ColoursPresent().size())),
      pieces(size * size - board.Counts()[kEmpty]),
      spacing(size * std::sqrt(1.0 * colours / pieces)) {}

Tuning Tuning::For(const Traits& traits) {
  const double spacing = traits.spacing;
  const bool plain = traits.colours == 1;
  // From 0 on the densest boards to 1 where gathering outweighs sorting.
  const double sparse = std::clamp((spacing - 2.5) / 3.5, 0.0, 1.0);
  return {
      .passes = std::lerp(0.56, 0.77, sparse) * traits.pieces / traits.colours / traits.size + 0.25,
      .strands = spacing < 3.5 ? 3 : std::clamp(traits.pieces / 250.0, 1.0, 2.0),
      .draft_share = plain ? 0.01 : std::lerp(0.14, 0.04, sparse),
      .draft_heat = plain ? 0.2 : std::lerp(3.0, 1.1, sparse),
      .draft_power = plain ? 0.7 : std::lerp(0.7, 1.4, sparse),
      .race = 800 * std::pow(traits.pieces, -1.4),
      .heat = (plain ? 2 : 1.2) * spacing,
      .chill = plain ? 0.14 : 0.18,
      .reheat = 0.7,
      .loose = 0.5,
      .company = plain ? 4 : std::lerp(1.9, 1.5, sparse),
      .trains = 6,
      .partial = plain ? 0 : 0.5,
      .radius = 5,
      .ends = plain ? 0.65 : std::lerp(0.4, 0.25, sparse),
      .skip = 0.6,
      .margin = 3.3,
      .noise = 2,
      .rejoin = plain ? 3.0 : 2.0,
  };
}

}  // namespace shunt::piecemover
