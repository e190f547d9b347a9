#include "engine/piecemover/polish.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/piecemover/rerouter.h"
#include "engine/search/anneal.h"

namespace shunt::piecemover {
namespace {

constexpr double kStepsPerSecond = 200'000;
constexpr double kEpochSeconds = 0.008;
constexpr double kLeastEpochs = 25;
// Few phases are quick, so the plan grows to its full number during this part of the schedule.
constexpr double kGrowthShare = 0.6;
// The schedule's last part is colder still, to shake out what heat is left.
constexpr double kQuenchFrom = 0.96;
constexpr double kQuench = 0.4;

// Strips with about equal numbers of pieces.
std::vector<Window> CutIntoStrips(const PhasePlan& plan, int count, search::Random& random) {
  const bool of_rows = random.Below(2) == 0;
  std::vector<int> pieces_until(plan.size() + 1);
  for (int strip = 1; strip <= plan.size(); ++strip) {
    pieces_until[strip] = pieces_until[strip - 1];
    for (int across = 1; across <= plan.size(); ++across) {
      pieces_until[strip] +=
          plan.Before(0, of_rows ? Spot{strip, across} : Spot{across, strip}) != kEmpty ? 1 : 0;
    }
  }
  const double offset = 0.7 * (random.Unit() - 0.5);
  const Range all{1, plan.size()};
  std::vector<Window> strips;
  for (int strip = 1, low = 1; strip <= count; ++strip) {
    const auto cut =
        std::ranges::lower_bound(pieces_until, pieces_until.back() * (strip + offset) / count);
    const Range range{low, strip == count ? plan.size()
                                          : std::clamp<int>(cut - pieces_until.begin(), low,
                                                            plan.size() - count + strip)};
    strips.push_back(of_rows ? Window(range, all) : Window(all, range));
    low = range.high + 1;
  }
  return strips;
}

// Without the cells along a cut.
Window Interior(const Window& strip, int size) {
  const auto inner = [size](Range range) {
    return Range{range.low + (range.low > 1 ? 1 : 0), range.high - (range.high < size ? 1 : 0)};
  };
  return {inner(strip.positions(0)), inner(strip.lines(0))};
}

void RunEpoch(const Polish& polish, Sketch& sketch, const Window& region, double progress,
              Workbench& bench, search::Budget& budget) {
  const Tuning& tuning = polish.tuning;
  const double temperature = tuning.heat * std::pow(tuning.chill / tuning.heat, progress) *
                             (progress > kQuenchFrom ? kQuench : 1);
  Rerouter rerouter(sketch, tuning, region,
                    polish.fixed_layout ? Window() : Interior(region, sketch.plan.size()), progress,
                    bench.finder, bench.random);
  search::Anneal(rerouter, {temperature, temperature}, bench.random, budget);
}

}  // namespace

double SecondsOf(const search::Budget& budget) {
  constexpr double kForever = 1e7;
  return std::clamp(budget.repeatable() ? static_cast<double>(budget.work_left()) / kStepsPerSecond
                                        : budget.seconds_left(),
                    0.0, kForever);
}

void Polish::Run(Sketch& sketch, std::span<Workbench> benches, search::Workers& workers,
                 search::Budget& budget) const {
  const int threads = static_cast<int>(benches.size());
  const double epochs = std::ceil(std::max(SecondsOf(budget) / kEpochSeconds, kLeastEpochs));
  const double first_phases = sketch.plan.phases();
  const double last_phases = std::min<double>(tuning.phases, kMaxPhases);
  search::Random& random = benches.front().random;
  std::vector<Sketch> copies(threads > 1 ? threads : 0, sketch);
  for (int64_t epoch = 0; static_cast<double>(epoch) < epochs && !budget.Exhausted(); ++epoch) {
    const double progress = (static_cast<double>(epoch) + 0.5) / epochs;
    while (sketch.plan.phases() + 1 <
           std::lerp(first_phases, last_phases, std::min(progress / kGrowthShare, 1.0))) {
      sketch.plan.InsertPhases(random.Between(0, sketch.plan.phases()));
    }
    search::Budget stage = budget.Stage(1 / (epochs - static_cast<double>(epoch)));
    if (threads == 1) {
      RunEpoch(*this, sketch, sketch.plan.board(), progress, benches.front(), stage);
    } else {
      const std::vector<Window> strips = CutIntoStrips(sketch.plan, threads, random);
      const int64_t work_each = stage.work_left() / threads;
      workers.ForEach(threads, [&](int thread) {
        copies[thread] = sketch;
        copies[thread].layout.Confine(strips[thread]);
        search::Budget part = stage.Stage(1, work_each);
        RunEpoch(*this, copies[thread], strips[thread], progress, benches[thread], part);
      });
      for (int thread = 0, old_cost = sketch.plan.cost(); thread < threads; ++thread) {
        sketch.plan.Adopt(copies[thread].plan, strips[thread],
                          copies[thread].plan.cost() - old_cost);
        sketch.layout.Adopt(copies[thread].layout, strips[thread]);
      }
    }
    if (!fixed_layout) budget.ReportAnswer(sketch.plan.cost());
  }
}

void Polish::Run(Sketch& sketch, Workbench& bench, search::Budget& budget) const {
  search::Workers alone(1);
  Run(sketch, {&bench, 1}, alone, budget);
}

}  // namespace shunt::piecemover
