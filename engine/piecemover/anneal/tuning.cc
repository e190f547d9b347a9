#include "engine/piecemover/anneal/tuning.h"

#include <algorithm>
#include <cmath>

namespace shunt::piecemover {
namespace {

// In 10 s that is 12 starts for 100 pieces, and one from about 450.
double StartsPerSecond(int pieces) { return 800 * std::pow(pieces, -1.4); }

// A network is exact for one colour, which leaves little for a timetable to find.
SketchTuning NetworkFor(const Traits& traits) {
  if (traits.colours == 1) return {.share = 0.97, .schedule = {0.4 * traits.spacing, 0.11}};
  return {.share = traits.colours == 2 ? 0.4 : 0,
          .schedule = {0.27 * traits.spacing, 0.33},
          .heat = 0.2};
}

}  // namespace

// No number here is derived. The formulas were fitted to paired trials on generated boards.
// Most optima are flat: docs/benchmarks.md shows which settings matter.
Tuning TuningFor(const Traits& traits) {
  const double spacing = traits.spacing;
  const double in_a_row = traits.pieces / traits.size / traits.colours;  // Of one colour.
  // One colour needs no sorting.
  const bool plain = traits.colours == 1;
  // From 0 on the densest boards to 1 where gathering outweighs sorting.
  const double sparse = std::clamp((spacing - 2.5) / 3.5, 0.0, 1.0);
  const ConstructionTuning construction{
      .shape = Shape::kRibbon,
      // About three quarters of each colour lies along the ribbon, and the rest thickens it.
      .ribbon = {.passes = std::lerp(0.7, 0.8, sparse) * in_a_row + 0.3,
                 .gap = spacing < 3.5 ? 3 : std::clamp(traits.pieces / 250.0, 1.0, 2.0),
                 .margin = 0.15},
      .layout_share = plain ? 0.01 : std::lerp(0.14, 0.04, sparse),
      .layout_temperature = plain ? 0.2 : std::lerp(4.5, 1.3, sparse),
      .layout_power = plain ? 0.7 : std::lerp(0.55, 1.4, sparse),
      .network = NetworkFor(traits)};
  const AnnealTuning anneal{
      // It starts hot enough to lengthen a route by about the distance between two pieces.
      .schedule = {.hot = (plain ? 2 : 1.2) * spacing, .cold = plain ? 0.14 : 0.18},
      .deadlock_share = 0.6,
      .ruin = {.extra_routes = plain ? 4 : 2.4,
               .by_ends = plain ? 0.65 : std::lerp(0.4, 0.25, sparse)},
      .recreate = {.margin = 3.3, .noise = 2, .bypass_tries = plain ? 3.0 : 2.0}};
  // A network depends less on its start.
  const double racing = traits.colours == 2 ? 0.4 : 1;
  const RaceTuning race{.starts_per_second = racing * StartsPerSecond(traits.pieces),
                        .reheat = 0.7};
  return {construction, anneal, race};
}

Tuning FishboneTuningFor(const Traits& traits) {
  constexpr double kMostForALane = 2.6;  // Pieces of one colour for each cell of its spine.
  const double in_a_row = traits.pieces / traits.size / traits.colours;
  const double lanes = std::ceil(in_a_row / kMostForALane);
  const double any_spacing = traits.spacing / std::sqrt(traits.colours);
  // Long trunks are lost if they are heated, and short ones are found again.
  const bool is_plain = lanes == 1 && traits.colours > 2 && traits.pieces > 200;
  Tuning tuning = TuningFor(traits);
  tuning.construction.shape = Shape::kFishbone;
  tuning.construction.ribbon = {.passes = lanes,
                                .gap = std::max(2.0, 1.7 * in_a_row / lanes),
                                .margin = 0.9 * any_spacing * lanes / traits.size};
  tuning.construction.forest = {
      .share = 0.08,
      .schedule = {.hot = 0.35 * any_spacing, .cold = 0.15, .changes_per_step = 16},
      .heat = is_plain ? 0.2 : 0.65};
  tuning.anneal.ruin.by_ends *= 1.8;
  tuning.anneal.ruin.extra_routes = traits.colours == 2 ? 2.4 : 1.7;
  tuning.race.starts_per_second = (is_plain ? 0 : 0.8) * StartsPerSecond(traits.pieces);
  // With few pieces, or from a density of about 0.1, a ribbon is as often the better shape.
  tuning.race.ribbon_share = traits.pieces < 120 || any_spacing < 3.2 ? 0.5 : 0;
  return tuning;
}

AnnealTuning CooledFor(AnnealTuning tuning, int moves, int pieces) {
  const double moves_each = static_cast<double>(moves) / pieces;
  tuning.schedule.hot =
      std::max(tuning.schedule.hot * std::min(moves_each, 1.0), 2 * tuning.schedule.cold);
  tuning.ruin.skips_idle = moves_each < 0.5;
  return tuning;
}

Tuning InPlace(Tuning tuning, int moves, int pieces) {
  tuning.construction.shape = Shape::kInPlace;
  tuning.construction.network.share = 0;
  tuning.race.starts_per_second = StartsPerSecond(pieces);
  tuning.construction.layout_temperature = 0.08;
  tuning.construction.layout_power = 0.7;
  tuning.anneal = CooledFor(tuning.anneal, moves, pieces);
  return tuning;
}

Tuning ForClusters(Tuning tuning, int pieces, double seconds) {
  const double haste = std::clamp(pieces / (1000 * std::max(seconds, 1e-3)), 1.0, 4.0);
  tuning.construction.layout_share = std::min(tuning.construction.layout_share * haste, 1.0);
  tuning.construction.network.share = 0;
  if (haste > 2) ++tuning.construction.ribbon.gap;
  return tuning;
}

}  // namespace shunt::piecemover
