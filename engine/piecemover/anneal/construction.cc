#include "engine/piecemover/anneal/construction.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/piecemover/anneal/epochs.h"
#include "engine/piecemover/anneal/first_plan.h"
#include "engine/piecemover/anneal/fishbone_start.h"
#include "engine/piecemover/anneal/traits.h"
#include "engine/piecemover/layout/in_place.h"
#include "engine/piecemover/layout/layout_search.h"
#include "engine/piecemover/layout/ribbon.h"
#include "engine/piecemover/network/lone_plan.h"
#include "engine/piecemover/network/network.h"
#include "engine/search/anneal.h"

namespace shunt::piecemover {
namespace {

constexpr int kChangesPerStep = 64;  // About as long as rerouting once.

// Trains share a journey's steps, and a run of the piece's own colour is crossed with a push or
// two.
int GuessMoves(const LayoutSearch& layout_search, const Board& board) {
  constexpr double kStep = 0.33;
  constexpr double kStepInRun = 0.04;
  double moves = 0;
  for (const Journey& journey : layout_search.Journeys()) {
    const Square from = journey.from;
    const Square to = journey.to;
    const auto moves_by = [&](Square corner) {
      double count = 0;
      for (Square at = from; const Square goal : {corner, to}) {
        while (at != goal) {
          at = Square::At(std::clamp<int>(goal.row, at.row - 1, at.row + 1),
                          std::clamp<int>(goal.column, at.column - 1, at.column + 1));
          count += board[at] == journey.colour ? kStepInRun : kStep;
        }
      }
      return count;
    };
    moves += std::min(moves_by({from.row, to.column}), moves_by({to.row, from.column}));
  }
  return static_cast<int>(std::ceil(moves));
}

// A layout, with a cell in it for each piece.
std::optional<LayoutSearch> Draft(const Board& board, const ConstructionTuning& tuning,
                                  search::Random& random, search::Budget& whole) {
  const Traits traits(board);
  const std::optional<Board> layout = tuning.shape == Shape::kInPlace || traits.colours == 1
                                          ? LayInPlace(board, random, whole)
                                          : LayRibbon(board, traits.extent, tuning.ribbon, random);
  if (!layout) return std::nullopt;
  LayoutSearch layout_search(board, *layout, traits.spacing, tuning.layout_power);
  if (!layout_search.Match(whole)) return std::nullopt;
  return layout_search;
}

// Layouts in place differ widely with the order of the colours, so the nearest of several is taken.
std::optional<LayoutSearch> BestDraft(const Board& board, const ConstructionTuning& tuning,
                                      search::Random& random, search::Budget& stage,
                                      search::Budget& whole) {
  constexpr int kDraftsInPlace = 12;
  constexpr double kMostForDrafts = 0.3;
  constexpr int kCellsPerStep = 40;
  search::Budget drafting = stage.Stage(kMostForDrafts);
  std::optional<LayoutSearch> best = Draft(board, tuning, random, whole);
  for (int count = 1;
       tuning.shape == Shape::kInPlace && count < kDraftsInPlace && !drafting.Exhausted();
       ++count) {
    drafting.Spend(
        std::min<int64_t>(board.size * board.size / kCellsPerStep, drafting.work_left()));
    std::optional<LayoutSearch> draft = Draft(board, tuning, random, drafting);
    if (draft && (!best || GuessMoves(*draft, board) < GuessMoves(*best, board)))
      best = std::move(draft);
  }
  return best;
}

void AnnealLayout(LayoutSearch& layout_search, int pieces, const ConstructionTuning& tuning,
                  search::Random& random, search::Budget& stage) {
  constexpr int kMatchingStepsPerPiece = 3;
  constexpr double kMostForMatching = 0.05;
  const double cold = tuning.shape == Shape::kInPlace ? 0.02 : 0.1;
  search::Budget matching = stage.Stage(kMostForMatching, kMatchingStepsPerPiece * pieces);
  layout_search.Freeze(true);
  search::Anneal(layout_search, {0.05, 0.02, kChangesPerStep}, random, matching);
  layout_search.Freeze(false);
  search::Budget shaping = stage.Stage(tuning.layout_share);
  search::Anneal(layout_search, {std::max(tuning.layout_temperature, cold), cold, kChangesPerStep},
                 random, shaping);
}

std::optional<Network> NetworkTo(const Layout& layout, const Board& board,
                                 const SketchTuning& tuning, int enough, search::Random& random,
                                 search::Budget& budget) {
  return AnnealNetwork(board, layout.ToBoard(),
                       {tuning.schedule, Traits(board).spacing, SecondsOf(budget), enough}, random,
                       budget);
}

// The routes are fenced in to their colours' tracks. Otherwise each would take its own best way,
// and most of what the network has found would be lost.
std::optional<Solution> RouteAlong(const Network& network, const Board& board, double heat,
                                   ThreadContext& context, search::Budget& whole) {
  constexpr int kAttempts = 2;
  constexpr double kMostForAttempt = 0.3;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    Solution solution{Timetable(board.size, static_cast<int>(network.size())),
                      Layout(LayoutOf(network, board.size)), heat};
    for (Colour colour = 1; const Traffic& traffic : network) {
      for (int cell = 0; cell < std::ssize(traffic); ++cell) {
        if (traffic[cell] == CellTraffic()) solution.timetable.Fence(cell, colour);
      }
      ++colour;
    }
    search::Budget routing = whole.Stage(kMostForAttempt);
    if (RouteJourneys(JourneysOf(network, board), solution.timetable, context.finder,
                      context.random, routing))
      return solution;
  }
  return std::nullopt;
}

// The part of the stage for a network of several colours. It leaves time to route them.
double NetworkShare(const SketchTuning& tuning, const Traits& traits, const search::Budget& stage) {
  constexpr double kSecondsForAPiece = 60e-6;
  constexpr double kMost = 0.9;
  const double routing = kSecondsForAPiece * traits.pieces / std::max(SecondsOf(stage), 1e-9);
  return traits.colours == 1 || routing > 1 - std::min(tuning.share, kMost)
             ? 0
             : std::min(tuning.share, kMost);
}

}  // namespace

std::optional<int> GuessMoves(const Board& board, const ConstructionTuning& tuning,
                              search::Random& random, search::Budget& budget) {
  const std::optional<LayoutSearch> draft = Draft(board, tuning, random, budget);
  return draft ? std::optional(GuessMoves(*draft, board)) : std::nullopt;
}

std::optional<Solution> Construct(const Board& board, const ConstructionTuning& tuning,
                                  ThreadContext& context, search::Budget& stage,
                                  search::Budget& whole) {
  constexpr int kAttempts = 4;
  if (tuning.shape == Shape::kFishbone)
    return ConstructFishbone(board, tuning, context.random, stage, whole);
  const Traits traits(board);
  ConstructionTuning roomier = tuning;
  for (int attempt = 0; attempt < kAttempts && !whole.Interrupted(); ++attempt) {
    std::optional<LayoutSearch> layout_search =
        BestDraft(board, roomier, context.random, stage, whole);
    if (!layout_search) continue;
    AnnealLayout(*layout_search, traits.pieces, roomier, context.random, stage);
    if (whole.seconds_left() <= 0) break;
    if (const double share = NetworkShare(tuning.network, traits, stage);
        share > 0 && attempt == 0) {
      search::Budget annealing = stage.Stage(share);
      const auto network =
          NetworkTo(layout_search->layout(), board, tuning.network, 0, context.random, annealing);
      auto solution =
          network ? RouteAlong(*network, board, tuning.network.heat, context, whole) : std::nullopt;
      if (solution) return solution;
    }
    Solution solution{Timetable(board.size, traits.colours), layout_search->layout()};
    if (RouteJourneys(layout_search->Journeys(), solution.timetable, context.finder, context.random,
                      whole))
      return solution;
    // The further apart the colours lie, the more room there is to wait between them.
    ++roomier.ribbon.gap;
  }
  return std::nullopt;
}

std::optional<Plan> PlanLoneColour(const Board& board, const ConstructionTuning& tuning, int enough,
                                   search::Random& random, search::Budget& budget) {
  std::optional<LayoutSearch> layout_search = Draft(board, tuning, random, budget);
  if (!layout_search) return std::nullopt;
  AnnealLayout(*layout_search, Traits(board).pieces, tuning, random, budget);
  const auto network =
      NetworkTo(layout_search->layout(), board, tuning.network, enough, random, budget);
  return network ? std::optional(LonePlan(board, network->front())) : std::nullopt;
}

}  // namespace shunt::piecemover
