#include "engine/piecemover/anneal/epochs.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "engine/piecemover/timetable/dispatcher.h"
#include "engine/piecemover/timetable/respace.h"

namespace shunt::piecemover {
namespace {

constexpr double kStepsPerSecond = 200'000;
constexpr double kEpochSeconds = 0.025;
constexpr double kLeastEpochs = 25;
constexpr int kStepsPerPieceBetweenRespacings = 8;
// The schedule's last part is colder still, to shake out what heat is left.
constexpr double kQuenchFrom = 0.96;
constexpr double kQuench = 0.4;
constexpr double kFencedShare = 0.1;

// Strips with about equal numbers of pieces.
std::vector<Window> CutIntoStrips(const Timetable& timetable, int count, search::Random& random) {
  const Lattice& lattice = timetable.lattice();
  const bool of_rows = random.Below(2) == 0;
  std::vector<int> pieces_until(lattice.size());
  lattice.ForEachCell(lattice.board(), [&](int cell) {
    const Timetable::Cell& here = timetable[cell];
    pieces_until[of_rows ? here.square.row : here.square.column] += Has(here.occupied, 0) ? 1 : 0;
  });
  std::partial_sum(pieces_until.begin(), pieces_until.end(), pieces_until.begin());
  const double offset = 0.7 * (random.Unit() - 0.5);
  const Range all = lattice.board().rows;
  std::vector<Window> strips;
  for (int strip = 1, low = 0; strip <= count; ++strip) {
    const auto cut =
        std::ranges::lower_bound(pieces_until, pieces_until.back() * (strip + offset) / count);
    const Range range{low, strip == count ? all.high
                                          : std::clamp<int>(cut - pieces_until.begin(), low,
                                                            all.high - count + strip)};
    strips.push_back(of_rows ? Window{range, all} : Window{all, range});
    low = range.high + 1;
  }
  return strips;
}

// Without the cells along a cut.
Window Interior(const Window& strip, int size) {
  const auto inner = [size](Range range) {
    return Range{range.low + (range.low > 0 ? 1 : 0), range.high - (range.high < size - 1 ? 1 : 0)};
  };
  return {inner(strip.rows), inner(strip.columns)};
}

struct Epoch {
  const AnnealTuning& tuning;
  double progress;

  [[nodiscard]] bool strict() const { return progress >= tuning.deadlock_share; }

  void Run(Solution& solution, const Window& region, ThreadContext& context,
           search::Budget& budget) const {
    search::AnnealOptions schedule = tuning.schedule;
    schedule.hot = std::max(schedule.hot * solution.heat, std::min(schedule.hot, schedule.cold));
    const double temperature =
        schedule.TemperatureAt(progress) * (progress > kQuenchFrom ? kQuench : 1);
    RuinAndRecreate state(
        solution, tuning.ruin, tuning.recreate,
        {region,
         tuning.keeps_layout ? Window{} : Interior(region, solution.layout.lattice().size()),
         progress, strict()},
        context.finder, context.random);
    search::Anneal(state, {temperature, temperature}, context.random, budget);
  }

  void RunInStrips(Solution& solution, std::span<Solution> copies,
                   std::span<ThreadContext> contexts, search::Workers& workers,
                   search::Budget& budget) const {
    const int threads = static_cast<int>(contexts.size());
    const std::vector<Window> strips =
        CutIntoStrips(solution.timetable, threads, contexts[0].random);
    const auto parts = SplitAmong(threads, budget);
    workers.ForEach(threads, [&](int thread) {
      copies[thread] = solution;
      copies[thread].layout.Confine(strips[thread]);
      Run(copies[thread], strips[thread], contexts[thread], *parts[thread]);
    });
    for (int thread = 0; thread < threads; ++thread) {
      solution.timetable.Adopt(copies[thread].timetable, strips[thread]);
      solution.layout.Adopt(copies[thread].layout, strips[thread]);
    }
    if (strict()) Dispatcher(solution.timetable).BreakDeadlocks();
  }
};

void KeepIfBest(const Solution& solution, std::optional<Solution>& best, search::Budget& budget) {
  if (best && best->cost() <= solution.cost()) return;
  best = solution;
  budget.ReportValue(solution.cost());
}

}  // namespace

double SecondsOf(const search::Budget& budget) {
  constexpr double kForever = 1e7;
  return std::clamp(budget.repeatable() ? static_cast<double>(budget.work_left()) / kStepsPerSecond
                                        : budget.seconds_left(),
                    0.0, kForever);
}

std::vector<std::unique_ptr<search::Budget>> SplitAmong(int threads, search::Budget& budget) {
  std::vector<std::unique_ptr<search::Budget>> parts(threads);
  for (auto& part : parts) {
    // NOLINTNEXTLINE(modernize-make-unique): that would move the budget.
    part.reset(new search::Budget(budget.Stage(1, budget.work_left() / threads)));
  }
  return parts;
}

void AnnealInEpochs(Solution& solution, const AnnealTuning& tuning,
                    std::span<ThreadContext> contexts, search::Workers& workers,
                    search::Budget& budget) {
  const int threads = static_cast<int>(contexts.size());
  const double epochs = std::ceil(std::max(SecondsOf(budget) / kEpochSeconds, kLeastEpochs));
  std::vector<Solution> copies(threads > 1 ? threads : 0, solution);
  bool strict = false;
  const int pieces = static_cast<int>(solution.layout.ToBoard().Pieces().size());
  int64_t next_respacing = 0;
  std::optional<Solution> best;  // It has been reported, so later heat must not lose it.
  for (auto left = static_cast<int64_t>(epochs); left > 0 && !budget.Exhausted(); --left) {
    const Epoch epoch{tuning, 1 - (static_cast<double>(left) - 0.5) / epochs};
    if (epoch.strict() && !std::exchange(strict, true))
      Dispatcher(solution.timetable).BreakDeadlocks();
    if (epoch.progress > kFencedShare) solution.timetable.RemoveFences();
    if (budget.work() >= next_respacing) {
      Respace(solution.timetable);
      next_respacing = budget.work() + kStepsPerPieceBetweenRespacings * pieces;
    }
    search::Budget stage = budget.Stage(1 / static_cast<double>(left));
    if (threads == 1) {
      epoch.Run(solution, solution.layout.lattice().board(), contexts.front(), stage);
    } else {
      epoch.RunInStrips(solution, copies, contexts, workers, stage);
    }
    if (strict && !tuning.keeps_layout) KeepIfBest(solution, best, budget);
    if (solution.cost() > tuning.enough) continue;
    Dispatcher(solution.timetable).BreakDeadlocks();
    if (solution.cost() <= tuning.enough) return;
  }
  Dispatcher(solution.timetable).BreakDeadlocks();
  if (best && best->cost() < solution.cost()) solution = *std::move(best);
}

}  // namespace shunt::piecemover
