#include "engine/piecemover/portfolio/starts.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/piecemover/anneal/tuning.h"
#include "engine/piecemover/fishbone/forest.h"
#include "engine/piecemover/grid/outwards.h"
#include "engine/piecemover/pushes/extrusion.h"
#include "engine/piecemover/pushes/ferry.h"
#include "engine/piecemover/pushes/loosen.h"
#include "engine/piecemover/pushes/mend.h"
#include "engine/piecemover/verifier.h"

namespace shunt::piecemover {
namespace {

std::optional<Plan> Joined(Plan opening, const std::optional<Plan>& rest) {
  if (!rest) return std::nullopt;
  opening.insert(opening.end(), rest->begin(), rest->end());
  return opening;
}

std::optional<Plan> Race(Task& task, const Tuning& tuning, search::Budget& budget) {
  return RaceTimetables(task.board, tuning, task.threads, task.random.Bits(), budget, budget);
}

// Races from the board that the opening leaves. Those plans are parts, so they are not reported.
std::optional<Plan> RaceAfter(const Plan& opening, Task& task, Tuning tuning, search::Budget& stage,
                              search::Budget& overtime) {
  search::Budget aside = stage.Aside(search::kUnlimitedWork);
  tuning.anneal.enough -= static_cast<int>(opening.size());
  return Joined(opening, RaceTimetables(Played(opening, task.board), tuning, task.threads,
                                        task.random.Bits(), aside, overtime));
}

// Calls a quick, random construction again and again, with the moves that it must be under.
std::optional<Plan> BestOfMany(const Task& task, search::Budget& budget, auto construct) {
  constexpr int kMostTries = 60;
  Outcome best{.lower_bound = task.tuning.anneal.enough};
  for (int tries = 0; tries < kMostTries && !budget.Exhausted() && !best.settled(); ++tries)
    best.Offer(construct(best.plan ? best.plan->size() : task.moves_to_beat));
  return std::move(best.plan);
}

}  // namespace

bool IsMostlyJoined(const Board& board, const Traits& traits) {
  return 4 * (std::ssize(GroupsOf(board)) - traits.colours) <= traits.pieces + 16;
}

// Each stray travels alone, so with many of them trains are far cheaper.
bool HasFewStrays(const Board& board, const Traits& traits) {
  return std::ssize(StraysOf(board).Pieces()) <= 8 + traits.pieces / 8;
}

// Whether a piece's nearest neighbour has its colour more often than by chance. A small board is
// taken to have a pattern, since the count is then unsure and a trial is cheap.
bool HasPattern(const Board& board, const Traits& traits) {
  constexpr int kFewPieces = 300;
  constexpr double kMargin = 0.1;
  if (traits.colours == 1) return IsMostlyJoined(board, traits);
  if (traits.pieces < kFewPieces) return true;
  const auto counts = board.Counts();
  const double all = traits.pieces;
  double alike = 0;
  double by_chance = 0;
  for (const Square piece : board.Pieces()) {
    by_chance += counts[board[piece]] / all;
    SearchOutwards(board, piece, [&](Square square) {
      if (square == piece || board[square] == kEmpty) return false;
      alike += board[square] == board[piece] ? 1 : 0;
      return true;
    });
  }
  return alike - by_chance >= kMargin * (all - by_chance) || by_chance >= (1 - kMargin) * all;
}

bool IsLoose(const Board& board, const Traits& /*traits*/) { return !IsPacked(board); }

// On denser boards the trunks are so short that the timetable finds them by itself.
bool SuitsFishbone(const Board& board, const Traits& traits) {
  constexpr double kMostDensity = 0.23;
  constexpr double kMostInARowOfTwoColours = 9;
  const double in_a_row = traits.pieces / traits.size;
  return traits.colours >= 2 && traits.colours <= kForestColours &&
         in_a_row <= kMostDensity * traits.size &&
         (traits.colours > 2 || in_a_row <= kMostInARowOfTwoColours) && !IsPacked(board);
}

// A network knows too little of sorting to pay for more than two colours.
bool SuitsNetwork(const Board& board, const Traits& traits) {
  return traits.colours == 1 || (traits.colours == 2 && !IsPacked(board));
}

std::optional<Plan> StartByMending(Task& task, search::Budget& budget) {
  constexpr double kMostForPushes = 0.5;
  search::Budget mending = budget.Stage(kMostForPushes);
  Plan opening = Mend(task.board, mending);
  if (opening.empty()) return std::nullopt;
  if (Verify(task.board, opening).ok()) return opening;
  return RaceAfter(opening, task, InPlace(task.tuning, 0, task.traits.pieces), budget, budget);
}

std::optional<Plan> StartByFerrying(Task& task, search::Budget& budget) {
  return BestOfMany(task, budget, [&](size_t limit) {
    return FerryStrays(task.board, limit, task.random, budget);
  });
}

// A bridge between groups that touch the edges bars the way of every other colour. So every second
// try begins by moving a group inwards, and bridges that group's colour first.
std::optional<Plan> StartByExtruding(Task& task, search::Budget& budget) {
  const std::vector<Group> groups = GroupsOf(task.board);
  bool moves_inwards = false;
  return BestOfMany(task, budget, [&](size_t limit) {
    const Group& group = task.random.Pick(groups);
    moves_inwards = !moves_inwards;
    const Plan opening = moves_inwards ? MoveOffEdges(task.board, group) : Plan();
    return Joined(opening, ExtrudeBridges(Played(opening, task.board), group.colour, limit,
                                          task.random, budget));
  });
}

std::optional<Plan> StartInPlace(Task& task, search::Budget& budget) {
  constexpr double kGuessingShare = 0.4;
  // Trains make a fresh layout cheaper than the guess, so one in place must be well below it.
  constexpr double kNearEnough = 0.8;
  search::Budget guessing = budget.Stage(kGuessingShare);
  const auto guess = [&](const Tuning& tuning) {
    return GuessMoves(task.board, tuning.construction, task.random, guessing);
  };
  std::optional<int> moves;
  for (int left = IsMostlyJoined(task.board, task.traits) ? 4 : 1;
       left > 0 && guessing.FractionSpent() < 0.5; --left) {
    if (const auto one = guess(InPlace(task.tuning, 0, 1)))
      moves = std::min(moves.value_or(*one), *one);
  }
  if (!moves ||
      (*moves > task.traits.pieces / 6 && *moves > kNearEnough * guess(task.tuning).value_or(0)))
    return std::nullopt;
  return Race(task, InPlace(task.tuning, *moves, task.traits.pieces), budget);
}

std::optional<Plan> StartFromFishbone(Task& task, search::Budget& budget) {
  Tuning tuning = task.fishbone_tuning;
  tuning.ribbon = task.tuning.construction;
  return Race(task, tuning, budget);
}

std::optional<Plan> StartFromNetwork(Task& task, search::Budget& budget) {
  const double share = task.tuning.construction.network.share;
  if (share == 0) return std::nullopt;
  if (task.traits.colours > 1) return Race(task, task.tuning, budget);
  search::Budget stage = budget.Stage(std::min(share, 1.0));
  return RaceNetworks(task.board, task.tuning, task.threads, task.random.Bits(), stage);
}

std::optional<Plan> StartFromRibbon(Task& task, search::Budget& budget) {
  Tuning tuning = task.tuning;
  tuning.construction.network.share = 0;
  return Race(task, tuning, budget);
}

// Some time is left for making one plan of the two parts.
std::optional<Plan> StartBySpreading(Task& task, search::Budget& budget) {
  constexpr double kMostForFailures = 0.5;
  constexpr double kShare = 0.4;
  const Plan opening = Loosen(task.board);
  std::optional<Plan> plan;
  while (!plan && budget.FractionSpent() < kMostForFailures && !budget.Exhausted()) {
    budget.Spend(1);  // The stage's share of a small work limit may be nothing.
    search::Budget stage = budget.Stage(kShare);
    const Tuning tuning = ForClusters(task.tuning, task.traits.pieces, SecondsOf(stage));
    plan = RaceAfter(opening, task, tuning, stage, /*overtime=*/budget);
  }
  return plan;
}

}  // namespace shunt::piecemover
