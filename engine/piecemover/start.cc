#include "engine/piecemover/start.h"

#include <algorithm>
#include <cmath>

#include "engine/piecemover/draft.h"
#include "engine/piecemover/first_plan.h"
#include "engine/piecemover/ribbon.h"
#include "engine/piecemover/tree.h"
#include "engine/search/anneal.h"

namespace shunt::piecemover {
namespace {

Draft DraftLayout(const Board& board, const Tuning& tuning, int strand_spacing,
                  search::Random& random, search::Budget& stage) {
  constexpr int kChangesPerStep = 64;  // About as long as rerouting once.
  constexpr int kMatchingStepsPerPiece = 3;
  constexpr double kMostForMatching = 0.05;
  constexpr double kCold = 0.1;
  const Traits traits(board);
  Draft draft(board,
              traits.colours == 1 ? LayTree(board, random)
                                  : LayRibbon(board, tuning.passes, strand_spacing, random),
              traits.spacing, tuning.draft_power);

  search::Budget matching = stage.Stage(kMostForMatching, kMatchingStepsPerPiece * traits.pieces);
  draft.Freeze(true);
  search::Anneal(draft, {0.05, 0.02, kChangesPerStep}, random, matching);
  draft.Freeze(false);
  search::Budget shaping = stage.Stage(tuning.draft_share);
  search::Anneal(draft, {std::max(tuning.draft_heat, kCold), kCold, kChangesPerStep}, random,
                 shaping);
  return draft;
}

}  // namespace

std::optional<Sketch> Start(const Board& board, const Tuning& tuning, Workbench& bench,
                            search::Budget& stage, search::Budget& whole) {
  // The further apart the colours lie, the more room there is to wait between them.
  constexpr int kAttempts = 4;
  for (int attempt = 0; attempt < kAttempts && whole.seconds_left() > 0; ++attempt) {
    const int strand_spacing = static_cast<int>(std::lround(tuning.strands)) + attempt;
    const Draft draft = DraftLayout(board, tuning, strand_spacing, bench.random, stage);
    Sketch sketch{Timetable(board.size, Traits(board).colours), draft.layout()};
    if (RouteErrands(draft.Errands(), sketch.timetable, bench.finder, bench.random, whole)) {
      return sketch;
    }
  }
  return std::nullopt;
}

}  // namespace shunt::piecemover
