#include "engine/piecemover/race.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "engine/piecemover/dispatcher.h"
#include "engine/piecemover/polish.h"
#include "engine/piecemover/start.h"
#include "engine/search/workers.h"

namespace shunt::piecemover {
namespace {

constexpr int kMaxStarts = 64;
constexpr int kMaxThreads = 32;
constexpr int kThinning = 3;
constexpr double kLastRoundShare = 0.45;
// A strip with fewer pieces than this cuts too many of their routes to be worth a thread.
constexpr int kPiecesPerStrip = 60;

Board WithColoursFromOne(Board board) {
  const std::vector<Colour> present = board.ColoursPresent();
  for (Colour& colour : board.colours)
    colour = std::ranges::upper_bound(present, colour) - present.begin();
  return board;
}

class Race {
 public:
  Race(const Board& board, const Tuning& tuning, int threads, uint64_t seed, search::Budget& budget)
      : board_(WithColoursFromOne(board)),
        traits_(board),
        tuning_(tuning),
        workers_(threads),
        budget_(budget) {
    search::Random seeds(seed);
    while (std::ssize(benches_) < std::min(workers_.count(), kMaxThreads))
      benches_.push_back({search::Random(seeds.Bits()), RouteFinder()});
  }

  std::optional<Plan> Run() {
    const double seconds = SecondsOf(budget_) * (budget_.repeatable() ? 1 : threads());
    const int starts =
        static_cast<int>(std::clamp<double>(std::round(tuning_.race * seconds), 1, kMaxStarts));
    int rounds = 0;
    for (int left = starts; left > 1; left = Thinned(left)) ++rounds;
    search::Budget heats = budget_.Stage(rounds > 0 ? 1 - kLastRoundShare : 1);
    StartAll(starts, rounds, heats);
    if (field_.empty()) return std::nullopt;
    for (int round = 1, left = Thinned(starts); round < rounds; ++round, left = Thinned(left)) {
      search::Budget stage = heats.Stage(1.0 / (rounds - round));
      PolishEach(left, Reheated(), stage);
    }
    Finish(rounds > 0 ? Reheated() : Polish{tuning_});
    return Dispatcher::Pushes(std::move(field_.front().timetable));
  }

 private:
  static int Thinned(int count) { return (count + 1) / kThinning; }
  [[nodiscard]] int threads() const { return static_cast<int>(benches_.size()); }

  [[nodiscard]] Polish Reheated() const {
    Polish polish{tuning_};
    polish.tuning.heat *= tuning_.reheat;
    return polish;
  }

  // Shares the budget among at least `count` entrants: as many as keep every thread busy. The
  // sketches that they return join the field, which is kept best first.
  void RunRound(int count, search::Budget& budget, auto entrant) {
    const int each = (count + threads() - 1) / threads();
    const int64_t work_each = budget.work_left() / threads();
    std::vector<std::optional<Sketch>> results(static_cast<size_t>(each) * threads());
    workers_.ForEach(threads(), [&](int thread) {
      search::Budget lane = budget.Stage(1, work_each);
      for (int turn = 0; turn < each && (turn == 0 || !lane.Exhausted()); ++turn) {
        search::Budget stage = lane.Stage(1.0 / (each - turn));
        const int index = turn * threads() + thread;
        results[index] = entrant(index, benches_[thread], stage);
      }
    });
    for (std::optional<Sketch>& result : results) {
      if (result) field_.push_back(*std::move(result));
    }
    std::ranges::stable_sort(field_, {}, &Sketch::cost);
  }

  void StartAll(int count, int rounds, search::Budget& heats) {
    search::Budget round = heats.Stage(1.0 / std::max(rounds, 1));
    RunRound(count, round, [&](int /*index*/, Workbench& bench, search::Budget& stage) {
      Polish polish{rounds > 0 ? Varied(bench.random) : tuning_};
      std::optional<Sketch> sketch = Start(board_, polish.tuning, bench, stage, budget_);
      if (sketch && rounds > 0) polish.Run(*sketch, bench, stage);
      return sketch;
    });
  }

  [[nodiscard]] Tuning Varied(search::Random& random) const {
    Tuning varied = tuning_;
    varied.passes += 0.8 * (random.Unit() - 0.5);
    varied.draft_heat *= std::exp2(2 * random.Unit() - 1);
    varied.draft_power *= std::exp2(random.Unit() - 0.5);
    return varied;
  }

  // Anneals the best `count` again. Only the very best also stays as it was, in case none beats it.
  void PolishEach(int count, const Polish& polish, search::Budget& budget) {
    std::vector<Sketch> parents = std::exchange(field_, {field_.front()});
    RunRound(count, budget, [&](int index, Workbench& bench, search::Budget& stage) {
      Sketch sketch = parents[index % std::min<size_t>(count, parents.size())];
      polish.Run(sketch, bench, stage);
      return std::optional(std::move(sketch));
    });
  }

  void Finish(const Polish& polish) {
    const int strips =
        std::clamp(std::min(traits_.pieces / kPiecesPerStrip, traits_.size / 8), 1, threads());
    if (strips == 1) return PolishEach(1, polish, budget_);
    Sketch sketch = field_.front();
    polish.Run(sketch, std::span(benches_).first(strips), workers_, budget_);
    if (sketch.cost() < field_.front().cost()) field_.front() = std::move(sketch);
  }

  Board board_;
  Traits traits_;
  const Tuning& tuning_;
  search::Workers workers_;
  search::Budget& budget_;
  std::vector<Workbench> benches_;
  std::vector<Sketch> field_;
};

}  // namespace

std::optional<Plan> RaceTimetables(const Board& board, const Tuning& tuning, int threads,
                                   uint64_t seed, search::Budget& budget) {
  return Race(board, tuning, threads, seed, budget).Run();
}

}  // namespace shunt::piecemover
