#include "engine/piecemover/anneal/fishbone_start.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <utility>

#include "engine/piecemover/anneal/epochs.h"
#include "engine/piecemover/anneal/traits.h"
#include "engine/piecemover/fishbone/forest_search.h"
#include "engine/piecemover/fishbone/walks.h"
#include "engine/piecemover/timetable/transcript.h"

namespace shunt::piecemover {

// Forests differ with the way that the spines run, so where there is time the best of a few is
// taken. Now and then one cannot be read off, and another is tried.
std::optional<Solution> ConstructFishbone(const Board& board, const ConstructionTuning& tuning,
                                          search::Random& random, search::Budget& stage,
                                          search::Budget& whole) {
  constexpr double kSecondsForAPiece =
      100e-6;  // A forest gains much in this time, and then little.
  constexpr double kMostShare = 0.35;
  constexpr int kMostForests = 4;
  const Traits traits(board);
  const double needed = kSecondsForAPiece * traits.pieces / std::max(SecondsOf(stage), 1e-9);
  const double share = std::max(std::min(needed, kMostShare), tuning.forest.share);
  const int wanted = std::clamp(static_cast<int>(share / needed / 2), 1, kMostForests);
  std::optional<Solution> best;
  int least_cost = INT_MAX;
  for (int tries = 0; tries < (best ? wanted : kMostForests) && !whole.Interrupted(); ++tries) {
    const std::optional<Strands> spines = LayStrands(board, traits.extent, tuning.ribbon, random);
    if (!spines) continue;
    Forest forest(board, spines->layout);
    ForestSearch forest_search(forest, traits.spacing / std::sqrt(traits.colours));
    search::Budget annealing = stage.Stage(share / wanted);
    search::Anneal(forest_search, tuning.forest.schedule, random, annealing);
    if (forest.cost() >= least_cost) continue;
    const std::optional<Plan> walks = WalksThrough(forest, board, *spines, whole);
    if (!walks) continue;
    Transcript transcript = Transcribe(board, traits.colours, *walks, kLastSlot - 1);
    if (transcript.pushes < walks->size()) continue;
    least_cost = forest.cost();
    best = {std::move(transcript.timetable), Layout(transcript.end), tuning.forest.heat};
  }
  return best;
}

}  // namespace shunt::piecemover
