#include "engine/piecemover/anneal/portfolio.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "engine/piecemover/anneal/epochs.h"
#include "engine/piecemover/anneal/improve.h"
#include "engine/piecemover/anneal/tuning.h"
#include "engine/piecemover/layout/extrusion.h"
#include "engine/piecemover/layout/outwards.h"
#include "engine/piecemover/pushes/ferry.h"
#include "engine/piecemover/pushes/loosen.h"
#include "engine/piecemover/pushes/mend.h"
#include "engine/piecemover/verifier.h"

namespace shunt::piecemover {
namespace {

// Shares of the budget that is left.
constexpr double kMendingShare = 0.15;
constexpr double kLookingShare = 0.1;
constexpr double kTrialShare = 0.15;

// Trains make a fresh layout cheaper than the guess, so one in place must be well below it.
constexpr double kNearEnough = 0.8;

Board WithColoursFromOne(Board board) {
  const std::vector<Colour> present = board.ColoursPresent();
  for (Colour& colour : board.colours)
    colour = std::ranges::upper_bound(present, colour) - present.begin();
  return board;
}

Board Played(const Plan& plan, Board board) {
  for (const Push push : plan) Play(push, board).IgnoreError();
  return board;
}

// Whether the board is large, and a piece's nearest neighbour has its colour no more often than by
// chance. Then there is nothing to keep in place, and looking would be dear.
bool IsWellMixed(const Board& board) {
  constexpr int kFewPieces = 300;
  constexpr double kMargin = 0.1;
  const std::vector<Square> pieces = board.Pieces();
  if (pieces.size() < kFewPieces) return false;
  const auto counts = board.Counts();
  double alike = 0;
  double by_chance = 0;
  for (const Square piece : pieces) {
    by_chance += counts[board[piece]] / static_cast<double>(pieces.size());
    SearchOutwards(board, piece, [&](Square square) {
      if (square == piece || board[square] == kEmpty) return false;
      alike += board[square] == board[piece] ? 1 : 0;
      return true;
    });
  }
  const auto all = static_cast<double>(pieces.size());
  return alike - by_chance < kMargin * (all - by_chance) && by_chance < (1 - kMargin) * all;
}

class Portfolio {
 public:
  Portfolio(const Board& board, Outcome known, const Tuning& tuning, int threads, uint64_t seed,
            search::Budget& budget)
      : board_(WithColoursFromOne(board)),
        traits_(board),
        known_(std::move(known)),
        tuning_(tuning),
        threads_(threads),
        random_(seed),
        budget_(budget) {}

  Outcome Run(bool has_rival) && {
    if (IsMostlyJoined()) has_rival |= TryMending();
    if (!IsDone()) has_rival |= TryFerrying();
    if (!IsDone() && IsMostlyJoined()) has_rival |= TryExtruding();
    if (!IsDone() && (traits_.colours == 1 ? IsMostlyJoined() : !IsWellMixed(board_)))
      has_rival |= TryInPlace();
    if (!IsDone() && (!has_rival || FreshWinsTrial())) Offer(RaceFresh(budget_));
    if (known_.plan && !IsDone() && !budget_.cancelled() && !budget_.Exhausted()) {
      budget_.ReportPhase("annealing the best answer again");
      Offer(Improve(board_, *known_.plan, tuning_, threads_, random_, budget_));
    }
    if (budget_.cancelled() && latest_ && !IsDone()) {
      budget_.ReportPhase("cooling quickly");
      Offer(Quench(board_, *latest_, tuning_, threads_, random_, budget_.seconds_left()));
    }
    return std::move(known_);
  }

 private:
  bool IsDone() { return known_.settled() || budget_.seconds_left() <= 0; }

  [[nodiscard]] bool IsMostlyJoined() const {
    const auto groups = CountGroups(board_);
    return 4 * (std::accumulate(groups.begin(), groups.end(), 0) - traits_.colours) <=
           traits_.pieces + 16;
  }

  // Returns whether it is the best so far.
  bool Offer(std::optional<Plan> plan) {
    if (plan && (!latest_ || plan->size() < latest_->size())) latest_ = plan;
    if (!plan || (known_.plan && known_.plan->size() <= plan->size())) return false;
    budget_.ReportValue(static_cast<double>(plan->size()));
    known_.plan = std::move(plan);
    return true;
  }

  bool TryMending() {
    budget_.ReportPhase("joining groups by single pushes");
    search::Budget mending = budget_.Stage(kMendingShare);
    Plan plan = Mend(board_, mending);
    const bool finished = CheckConnected(Played(plan, board_)).ok();
    if (!mending.Exhausted() && (!finished || plan.size() > 1))
      tuning_.anneal.enough = known_.lower_bound = std::max(known_.lower_bound, 2);
    if (finished) return Offer(std::move(plan));
    if (plan.empty() || IsDone()) return false;

    search::Budget trial = budget_.Stage(kTrialShare);
    return Offer(RaceAfter(std::move(plan), InPlace(tuning_, 0, traits_.pieces), trial, trial));
  }

  // The moves that a new plan must be under.
  [[nodiscard]] size_t MovesToBeat() const {
    return known_.plan ? known_.plan->size() : MostMoves(board_);
  }

  // Calls a quick, random construction again and again. Returns whether it has the best plan so
  // far.
  bool TryRepeatedly(const char* phase, auto construct) {
    constexpr int kMostTries = 60;
    budget_.ReportPhase(phase);
    search::Budget stage = budget_.Stage(kLookingShare);
    bool wins = false;
    for (int tries = 0; tries < kMostTries && !stage.Exhausted() && !IsDone(); ++tries)
      wins |= Offer(construct(stage));
    return wins;
  }

  bool TryFerrying() {
    // Each stray travels alone, so with many of them trains are far cheaper.
    if (std::ssize(StraysOf(board_).Pieces()) > 8 + traits_.pieces / 8) return false;
    return TryRepeatedly("ferrying strays home", [this](search::Budget& stage) {
      return FerryStrays(board_, MovesToBeat(), random_, stage);
    });
  }

  // A bridge between groups that touch the edges bars the way of every other colour. So every
  // second try begins by moving a group inwards, and bridges that group's colour first.
  bool TryExtruding() {
    const std::vector<Group> groups = GroupsOf(board_);
    bool unwalls = false;
    const auto extrude = [&](search::Budget& stage) -> std::optional<Plan> {
      const Group& group = random_.Pick(groups);
      unwalls = !unwalls;
      Plan plan = unwalls ? Unwall(board_, group) : Plan();
      const auto rest =
          ExtrudeBridges(Played(plan, board_), group.colour, MovesToBeat(), random_, stage);
      if (!rest) return std::nullopt;
      plan.insert(plan.end(), rest->begin(), rest->end());
      return plan;
    };
    return TryRepeatedly("pushing bridges out of the groups", extrude);
  }

  std::optional<Plan> RaceAfter(Plan opening, Tuning tuning, search::Budget& stage,
                                search::Budget& overtime) {
    search::Budget aside = stage.Aside(search::kUnlimitedWork);
    tuning.anneal.enough -= static_cast<int>(opening.size());
    const std::optional<Plan> rest =
        RaceTimetables(Played(opening, board_), tuning, threads_, random_.Bits(), aside, overtime);
    if (!rest) return std::nullopt;
    opening.insert(opening.end(), rest->begin(), rest->end());
    return opening;
  }

  bool TryInPlace() {
    budget_.ReportPhase("bridging the groups where they stand");
    search::Budget looking = budget_.Stage(kLookingShare);
    std::optional<int> moves;
    for (int draft = 0; draft < (IsMostlyJoined() ? 4 : 1) && looking.FractionSpent() < 0.5;
         ++draft) {
      const auto guess = GuessMoves(board_, InPlace(tuning_, 0, 1).construction, random_, looking);
      if (guess) moves = std::min(moves.value_or(*guess), *guess);
    }
    if (!moves) return false;
    if (*moves > traits_.pieces / 6) {
      const std::optional<int> fresh = GuessMoves(board_, tuning_.construction, random_, looking);
      if (!fresh || *moves > kNearEnough * *fresh) return false;
    }
    search::Budget trial = budget_.Stage(kTrialShare);
    return Offer(RaceTimetables(board_, InPlace(tuning_, *moves, traits_.pieces), threads_,
                                random_.Bits(), trial, trial));
  }

  // With all the time, a fresh start would gain somewhat on what it shows in a trial.
  bool FreshWinsTrial() {
    constexpr double kGain = 1.03;
    constexpr int kHopeless = 10;
    const auto rival = static_cast<double>(known_.plan.value_or(Plan()).size());
    if (kHopeless * rival < traits_.pieces) return false;
    search::Budget trial = budget_.Stage(kTrialShare);
    std::optional<Plan> plan = RaceFresh(trial);
    const bool wins =
        plan ? kGain * static_cast<double>(plan->size()) < rival : rival > 10 * traits_.pieces;
    Offer(std::move(plan));
    return wins;
  }

  // A race ends early only if no start could be routed. Then the pieces are spread out first, and
  // some time is left for making one plan of the two parts.
  std::optional<Plan> RaceFresh(search::Budget& budget) {
    constexpr double kMostForFailures = 0.5;
    constexpr double kLoosenedShare = 0.4;
    std::optional<Plan> plan;
    if (const double share = tuning_.construction.network.share;
        traits_.colours == 1 && share > 0) {
      budget.ReportPhase("annealing a network of tracks");
      search::Budget stage = budget.Stage(std::min(share, 1.0));
      plan = RaceNetworks(board_, tuning_, threads_, random_.Bits(), stage);
    }
    if (!plan && !IsPacked(board_)) {
      budget.ReportPhase("annealing a timetable to a fresh layout");
      plan = RaceTimetables(board_, tuning_, threads_, random_.Bits(), budget, budget);
    }
    while (!plan && budget.FractionSpent() < kMostForFailures && !budget.Exhausted()) {
      budget.ReportPhase("spreading the pieces out");
      budget.Spend(1);  // The stage's share of a small work limit may be nothing.
      search::Budget stage = budget.Stage(kLoosenedShare);
      plan = RaceAfter(Loosen(board_), ForClusters(tuning_, traits_.pieces, SecondsOf(stage)),
                       stage, budget);
    }
    return plan;
  }

  Board board_;
  Traits traits_;
  Outcome known_;
  std::optional<Plan> latest_;  // The best that was found here, even if it is still too hot to win.
  Tuning tuning_;
  int threads_;
  search::Random random_;
  search::Budget& budget_;
};

}  // namespace

Outcome AnnealFromBestStart(const Board& board, Outcome known, bool is_given, Tuning tuning,
                            int threads, uint64_t seed, search::Budget& budget) {
  tuning.anneal.enough = known.lower_bound;
  return Portfolio(board, std::move(known), tuning, threads, seed, budget).Run(is_given);
}

}  // namespace shunt::piecemover
