#include "engine/piecemover/portfolio/improve.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "engine/piecemover/anneal/tuning.h"
#include "engine/piecemover/timetable/transcript.h"
#include "engine/piecemover/verifier.h"

namespace shunt::piecemover {
namespace {

struct Reheating {
  double share;  // Of the budget that is left.
  double heat;   // Of the usual first temperature.
};

// What is easy to gain comes first, since a hot round may end worse than it began.
constexpr std::array<Reheating, 3> kReheatings = {{{0.1, 0.1}, {0.7, 0.7}, {1, 0.2}}};

// Each part but the last must end as it did. Parts leave some slots free to reroute in, and differ
// in length from pass to pass, so that their joints move.
Plan AnnealByParts(Board board, std::span<const Push> rest, const Tuning& tuning,
                   search::Random& random, search::Budget& budget) {
  constexpr int kStepsPerMove = 4;
  const Traits traits(board);
  Plan plan;
  while (!rest.empty() && !budget.Exhausted()) {
    Transcript part = Transcribe(board, traits.colours, rest, random.Between(24, 48));
    const std::span<const Push> old = rest.first(std::max<size_t>(part.pushes, 1));
    rest = rest.subspan(old.size());
    Tuning cold = tuning;
    cold.anneal = CooledFor(tuning.anneal, 0, traits.pieces);
    cold.anneal.keeps_layout = !rest.empty();
    cold.anneal.enough = 0;
    search::Budget stage = budget.Aside(kStepsPerMove * std::ssize(old));
    const Plan annealed = AnnealAgain(board, {std::move(part.timetable), Layout(part.end)}, cold, 1,
                                      random.Bits(), stage);
    const std::span<const Push> better =
        part.pushes > 0 && annealed.size() < old.size() ? annealed : old;
    plan.insert(plan.end(), better.begin(), better.end());
    board = Played(old, std::move(board));
  }
  plan.insert(plan.end(), rest.begin(), rest.end());
  return plan;
}

}  // namespace

Plan Improve(const Board& board, Plan plan, const Tuning& tuning, int threads,
             search::Random& random, search::Budget& budget) {
  const Traits traits(board);
  for (size_t round = 0; round < kReheatings.size() && std::ssize(plan) > tuning.anneal.enough &&
                         !budget.Exhausted();) {
    Transcript whole = Transcribe(board, traits.colours, plan, kLastSlot - 1);
    if (whole.pushes < plan.size()) {
      plan = AnnealByParts(board, plan, tuning, random, budget);
      budget.Spend(std::min<int64_t>(budget.work_left(), 1));
    } else {
      const auto [share, heat] = kReheatings[round++];
      Tuning reheated = tuning;
      reheated.anneal.schedule.hot *= heat;
      reheated.anneal = CooledFor(reheated.anneal, static_cast<int>(plan.size()), traits.pieces);
      search::Budget stage = budget.Stage(share);
      Plan annealed = AnnealAgain(board, {std::move(whole.timetable), Layout(whole.end)}, reheated,
                                  threads, random.Bits(), stage);
      if (annealed.size() < plan.size()) plan = std::move(annealed);
    }
    budget.ReportValue(static_cast<double>(plan.size()));
  }
  return plan;
}

Plan Quench(const Board& board, const Plan& plan, Tuning tuning, int threads,
            search::Random& random, double seconds_left) {
  constexpr double kSeconds = 0.3;
  constexpr double kHeat = 0.15;  // Of the usual first temperature.
  search::Budget budget(search::Seconds(std::min(kSeconds, seconds_left)));
  const Traits traits(board);
  Transcript whole = Transcribe(board, traits.colours, plan, kLastSlot - 1);
  if (whole.pushes < plan.size()) return AnnealByParts(board, plan, tuning, random, budget);
  tuning.anneal.schedule.hot *= kHeat;
  tuning.anneal = CooledFor(tuning.anneal, static_cast<int>(plan.size()), traits.pieces);
  return AnnealAgain(board, {std::move(whole.timetable), Layout(whole.end)}, tuning, threads,
                     random.Bits(), budget);
}

}  // namespace shunt::piecemover
