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
      .draft_share = plain ? 0.04 : std::lerp(0.2, 0.06, sparse),
      .draft_heat = plain ? 0.2 : std::lerp(3.0, 1.1, sparse),
      .draft_power = plain ? 0.7 : std::lerp(0.8, 1.5, sparse),
      .blind_share = plain || spacing < 5.5 || traits.pieces < 100 ? 0 : 0.2,
      .race = 800 * std::pow(traits.pieces, -1.4),
      .heat = (plain ? 2.5 : 1.8) * spacing,
      .chill = plain ? 0.14 : 0.21,
      .reheat = 0.7,
      .phases = plain ? std::clamp(8 + 1.5 * spacing, 10.0, 20.0)
                      : std::clamp(10 + 2 * spacing, 14.0, 30.0),
      .company = 1.5,
      .trains = 8,
      .partial = 0.25,
      .ends = plain ? 0.5 : std::lerp(0.4, 0.25, sparse),
      .skip = 0.6,
      .margin = 3.3,
      .leg_cost = 0.35,
      .noise = 0.4,
      .end_noise = 5,
      .rejoin = 2,
      .retime = 0.45,
      .slide = 0.12,
  };
}

}  // namespace shunt::piecemover
