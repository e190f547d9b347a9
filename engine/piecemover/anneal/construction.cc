#include "engine/piecemover/anneal/construction.h"

#include <algorithm>
#include <cmath>

#include "engine/piecemover/anneal/first_plan.h"
#include "engine/piecemover/anneal/traits.h"
#include "engine/piecemover/layout/layout_search.h"
#include "engine/piecemover/layout/ribbon.h"
#include "engine/piecemover/layout/tree.h"
#include "engine/search/anneal.h"

namespace shunt::piecemover {
namespace {

LayoutSearch ChooseLayout(const Board& board, const ConstructionTuning& tuning, int strand_spacing,
                          search::Random& random, search::Budget& stage) {
  constexpr int kChangesPerStep = 64;  // About as long as rerouting once.
  constexpr int kMatchingStepsPerPiece = 3;
  constexpr double kMostForMatching = 0.05;
  constexpr double kCold = 0.1;
  const Traits traits(board);
  LayoutSearch layout_search(board,
                             traits.colours == 1
                                 ? LayTree(board, random)
                                 : LayRibbon(board, tuning.passes, strand_spacing, random),
                             traits.spacing, tuning.layout_power);

  search::Budget matching = stage.Stage(kMostForMatching, kMatchingStepsPerPiece * traits.pieces);
  layout_search.Freeze(true);
  search::Anneal(layout_search, {0.05, 0.02, kChangesPerStep}, random, matching);
  layout_search.Freeze(false);
  search::Budget shaping = stage.Stage(tuning.layout_share);
  search::Anneal(layout_search,
                 {std::max(tuning.layout_temperature, kCold), kCold, kChangesPerStep}, random,
                 shaping);
  return layout_search;
}

}  // namespace

std::optional<Solution> Construct(const Board& board, const ConstructionTuning& tuning,
                                  ThreadContext& context, search::Budget& stage,
                                  search::Budget& whole) {
  // The further apart the colours lie, the more room there is to wait between them.
  constexpr int kAttempts = 4;
  for (int attempt = 0; attempt < kAttempts && whole.seconds_left() > 0; ++attempt) {
    const int strand_spacing = static_cast<int>(std::lround(tuning.strand_gap)) + attempt;
    const LayoutSearch layout_search =
        ChooseLayout(board, tuning, strand_spacing, context.random, stage);
    Solution solution{Timetable(board.size, Traits(board).colours), layout_search.layout()};
    if (RouteJourneys(layout_search.Journeys(), solution.timetable, context.finder, context.random,
                      whole)) {
      return solution;
    }
  }
  return std::nullopt;
}

}  // namespace shunt::piecemover
