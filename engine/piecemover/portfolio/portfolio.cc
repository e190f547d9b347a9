#include "engine/piecemover/portfolio/portfolio.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "engine/piecemover/portfolio/improve.h"

namespace shunt::piecemover {
namespace {

Board WithColoursFromOne(Board board) {
  const std::vector<Colour> present = board.ColoursPresent();
  for (Colour& colour : board.colours)
    colour = std::ranges::upper_bound(present, colour) - present.begin();
  return board;
}

class Portfolio {
 public:
  Portfolio(const Board& board, Outcome known, const PortfolioOptions& options,
            search::Budget& budget)
      : task_{WithColoursFromOne(board), Traits(board),   options.tuning,
              options.fishbone_tuning,   options.threads, search::Random(options.seed)},
        known_(std::move(known)),
        options_(options),
        budget_(budget) {
    task_.tuning.anneal.enough = task_.fishbone_tuning.anneal.enough = known_.lower_bound;
  }

  Outcome Run() && {
    bool has_good_plan = options_.is_given;
    for (const Start& start : kStarts) {
      if (!start.is_fresh()) has_good_plan |= Offer(Try(start, budget_));
    }
    if (!has_good_plan || FreshStartIsCloseInTrial()) Offer(TryFreshStarts(budget_));
    if (known_.plan && !known_.settled() && !budget_.Exhausted()) {
      budget_.ReportPhase("annealing the best answer again");
      Offer(Improve(task_.board, *known_.plan, task_.tuning, task_.threads, task_.random, budget_));
    }
    if (budget_.cancelled() && latest_ && !known_.settled()) {
      budget_.ReportPhase("cooling quickly");
      Offer(Quench(task_.board, *latest_, task_.tuning, task_.threads, task_.random,
                   budget_.seconds_left()));
    }
    return std::move(known_);
  }

 private:
  std::optional<Plan> Try(const Start& start, search::Budget& budget) {
    if (options_.switched_off[&start - kStarts.data()] || known_.settled() ||
        budget.Interrupted() || !start.suits(task_.board, task_.traits))
      return std::nullopt;
    budget.ReportPhase(start.phase);
    task_.moves_to_beat = known_.plan ? known_.plan->size() : MostMoves(task_.board);
    search::Budget stage = budget.Stage(start.share);
    return start.run(task_, stage);
  }

  std::optional<Plan> TryFreshStarts(search::Budget& budget) {
    std::optional<Plan> plan;
    for (const Start& start : kStarts) {
      if (start.is_fresh() && !plan) plan = Try(start, budget);
    }
    return plan;
  }

  // With all the time, a fresh start gains about so much on what it shows in a trial. Annealing a
  // finished plan gains far less, since its shape hardly changes.
  bool FreshStartIsCloseInTrial() {
    constexpr double kTrialShare = 0.12;
    constexpr double kGain = 1.05;
    constexpr int kHopeless = 10;  // No fresh start needs so few moves, or so many, for a piece.
    const auto moves = static_cast<double>(known_.plan.value().size());
    if (kHopeless * moves < task_.traits.pieces) return false;
    search::Budget trial = budget_.Stage(kTrialShare);
    std::optional<Plan> plan = TryFreshStarts(trial);
    const bool is_close = plan ? static_cast<double>(plan->size()) < kGain * moves
                               : moves > kHopeless * task_.traits.pieces;
    Offer(std::move(plan));
    return is_close;
  }

  // Returns whether it is the best so far.
  bool Offer(std::optional<Plan> plan) {
    if (plan && (!latest_ || plan->size() < latest_->size())) latest_ = plan;
    if (!plan || (known_.plan && known_.plan->size() <= plan->size())) return false;
    budget_.ReportValue(static_cast<double>(plan->size()));
    known_.plan = std::move(plan);
    return true;
  }

  Task task_;
  Outcome known_;
  std::optional<Plan> latest_;  // The best that was found here, even if it is still too hot to win.
  const PortfolioOptions& options_;
  search::Budget& budget_;
};

}  // namespace

Outcome AnnealFromBestStart(const Board& board, Outcome known, const PortfolioOptions& options,
                            search::Budget& budget) {
  return Portfolio(board, std::move(known), options, budget).Run();
}

}  // namespace shunt::piecemover
