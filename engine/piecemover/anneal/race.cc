#include "engine/piecemover/anneal/race.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "engine/piecemover/anneal/traits.h"
#include "engine/piecemover/timetable/dispatcher.h"
#include "engine/search/workers.h"

namespace shunt::piecemover {
namespace {

constexpr int kMaxStarts = 64;
constexpr int kMaxThreads = 32;
constexpr int kThinning = 3;
constexpr double kLastRoundShare = 0.45;
// A strip with fewer pieces than this cuts too many of their routes to be worth a thread.
constexpr int kPiecesPerStrip = 60;

class Race {
 public:
  Race(const Board& board, const Tuning& tuning, int threads, uint64_t seed, search::Budget& budget)
      : board_(board), traits_(board), tuning_(tuning), workers_(threads), budget_(budget) {
    search::Random seeds(seed);
    // A run that must repeat takes the same path however few cores there are to share it.
    const int lanes =
        budget.repeatable() && threads != search::kAllCores ? threads : workers_.count();
    while (std::ssize(contexts_) < std::min(lanes, kMaxThreads))
      contexts_.push_back({search::Random(seeds.Bits()), RouteFinder()});
  }

  std::optional<Plan> Run(search::Budget& overtime) {
    const double seconds = SecondsOf(budget_) * (budget_.repeatable() ? 1 : threads());
    const int starts = static_cast<int>(
        std::clamp<double>(std::round(tuning_.race.starts_per_second * seconds), 1, kMaxStarts));
    int rounds = 0;
    for (int left = starts; left > 1; left = Thinned(left)) ++rounds;
    search::Budget early_rounds = budget_.Stage(rounds > 0 ? 1 - kLastRoundShare : 1);
    StartAll(starts, rounds, early_rounds, overtime);
    if (field_.empty()) return std::nullopt;
    for (int round = 1, left = Thinned(starts); round < rounds && !IsDone();
         ++round, left = Thinned(left)) {
      search::Budget stage = early_rounds.Stage(1.0 / (rounds - round));
      AnnealEach(left, Reheated(), stage);
    }
    Finish(rounds > 0 ? Reheated() : tuning_.anneal);
    return Dispatcher::Pushes(std::move(field_.front().timetable));
  }

  std::optional<Plan> RunNetworks() {
    const auto lanes = SplitAmong(threads(), budget_);
    std::vector<std::optional<Plan>> plans(threads());
    workers_.ForEach(threads(), [&](int thread) {
      plans[thread] = PlanLoneColour(board_, tuning_.construction, tuning_.anneal.enough,
                                     contexts_[thread].random, *lanes[thread]);
      const bool is_enough = plans[thread] && std::ssize(*plans[thread]) <= tuning_.anneal.enough;
      if (is_enough && !budget_.repeatable()) budget_.Stop();
    });
    return std::ranges::min(
        plans, {}, [](const std::optional<Plan>& plan) { return plan ? plan->size() : SIZE_MAX; });
  }

  Plan Resume(Solution solution) {
    Dispatcher(solution.timetable).BreakDeadlocks();
    field_.push_back(std::move(solution));
    Finish(tuning_.anneal);
    return Dispatcher::Pushes(std::move(field_.front().timetable));
  }

 private:
  [[nodiscard]] bool IsDone() {
    return field_.front().cost() <= tuning_.anneal.enough || budget_.Exhausted();
  }
  static int Thinned(int count) { return (count + 1) / kThinning; }
  [[nodiscard]] int threads() const { return static_cast<int>(contexts_.size()); }

  [[nodiscard]] AnnealTuning Reheated() const {
    AnnealTuning reheated = tuning_.anneal;
    reheated.schedule.hot *= tuning_.race.reheat;
    return reheated;
  }

  // Shares the budget among at least `count` runs: as many as keep every thread busy. The
  // solutions that they return join the field, which is kept best first.
  void RunRound(int count, search::Budget& budget, auto run_one) {
    const int each = (count + threads() - 1) / threads();
    const auto lanes = SplitAmong(threads(), budget);
    std::vector<std::optional<Solution>> results(static_cast<size_t>(each) * threads());
    workers_.ForEach(threads(), [&](int thread) {
      search::Budget& lane = *lanes[thread];
      for (int turn = 0; turn < each && (turn == 0 || !lane.Exhausted()); ++turn) {
        search::Budget stage = lane.Stage(1.0 / (each - turn));
        const int index = turn * threads() + thread;
        results[index] = run_one(index, contexts_[thread], stage);
        if (!results[index] || results[index]->cost() > tuning_.anneal.enough) continue;
        if (!budget.repeatable()) budget.Stop();
        break;
      }
    });
    for (std::optional<Solution>& result : results) {
      if (result) field_.push_back(*std::move(result));
    }
    std::ranges::stable_sort(field_, {}, &Solution::cost);
  }

  void StartAll(int count, int rounds, search::Budget& early_rounds, search::Budget& overtime) {
    search::Budget round = early_rounds.Stage(1.0 / std::max(rounds, 1));
    RunRound(count, round, [&](int index, ThreadContext& context, search::Budget& stage) {
      std::optional<Solution> solution =
          Construct(board_, rounds > 0 ? Varied(index, context.random) : tuning_.construction,
                    context, stage, overtime);
      if (solution && rounds > 0) {
        AnnealInEpochs(*solution, tuning_.anneal, {&context, 1}, workers_, stage);
      } else if (solution) {
        Dispatcher(solution->timetable).BreakDeadlocks();
      }
      return solution;
    });
  }

  [[nodiscard]] ConstructionTuning Varied(int index, search::Random& random) const {
    const double share = tuning_.race.ribbon_share;
    const bool is_ribbon = std::floor((index + 1) * share) > std::floor(index * share);
    ConstructionTuning varied = is_ribbon ? tuning_.ribbon : tuning_.construction;
    if (varied.shape == Shape::kFishbone) return varied;
    varied.ribbon.passes += 0.8 * (random.Unit() - 0.5);
    varied.layout_temperature *= std::exp2(2 * random.Unit() - 1);
    varied.layout_power *= std::exp2(random.Unit() - 0.5);
    return varied;
  }

  // Anneals the best `count` again. Only the very best also stays as it was, in case none beats it.
  void AnnealEach(int count, const AnnealTuning& tuning, search::Budget& budget) {
    std::vector<Solution> parents = std::exchange(field_, {field_.front()});
    RunRound(count, budget, [&](int index, ThreadContext& context, search::Budget& stage) {
      Solution solution = parents[index % std::min<size_t>(count, parents.size())];
      AnnealInEpochs(solution, tuning, {&context, 1}, workers_, stage);
      return std::optional(std::move(solution));
    });
  }

  void Finish(const AnnealTuning& tuning) {
    if (IsDone()) return;
    const int strips =
        std::clamp(std::min(traits_.pieces / kPiecesPerStrip, board_.size / 8), 1, threads());
    if (strips == 1) return AnnealEach(1, tuning, budget_);
    Solution solution = field_.front();
    AnnealInEpochs(solution, tuning, std::span(contexts_).first(strips), workers_, budget_);
    if (solution.cost() < field_.front().cost()) field_.front() = std::move(solution);
  }

  const Board& board_;
  Traits traits_;
  const Tuning& tuning_;
  search::Workers workers_;
  search::Budget& budget_;
  std::vector<ThreadContext> contexts_;
  std::vector<Solution> field_;
};

}  // namespace

std::optional<Plan> RaceTimetables(const Board& board, const Tuning& tuning, int threads,
                                   uint64_t seed, search::Budget& budget,
                                   search::Budget& overtime) {
  return Race(board, tuning, threads, seed, budget).Run(overtime);
}

std::optional<Plan> RaceNetworks(const Board& board, const Tuning& tuning, int threads,
                                 uint64_t seed, search::Budget& budget) {
  return Race(board, tuning, threads, seed, budget).RunNetworks();
}

Plan AnnealAgain(const Board& board, Solution solution, const Tuning& tuning, int threads,
                 uint64_t seed, search::Budget& budget) {
  return Race(board, tuning, threads, seed, budget).Resume(std::move(solution));
}

}  // namespace shunt::piecemover
