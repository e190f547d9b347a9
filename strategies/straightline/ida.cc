// Straight Line's strategy `ida`, which is the exact search alone.

#include <utility>

#include "engine/straightline/exact/exact_search.h"
#include "engine/straightline/exact/quick/quick_search.h"
#include "strategies/straightline/catalogue.h"

namespace shunt::straightline {
namespace {

constexpr ExactOptions kExactDefaults;
constexpr auto kFlowInterval =
    strategies::Real("flow_interval", kExactDefaults.flow_interval, 0, 1e9,
                     "Positions searched between uses of the flow bound, per cell and swap.");
constexpr auto kSkipReorderings = strategies::Switch("skip_reorderings", kExactDefaults.sleep_sets,
                                                     "Try swaps that commute in one order only.");
constexpr auto kQuick =
    strategies::Integer("quick_positions", kQuickPositions, 0, 100'000,
                        "Positions for the quick first look at a board of up to 10 x 10.");
constexpr auto kGoalTries =
    strategies::Integer("goal_tries", kExactDefaults.goal_tries, 0, 50,
                        "Fresh starts for each goal of a long game; 0 searches all goals together.")
        .ZeroIs("together");
constexpr std::array kIdaParameters = {kFlowInterval, kSkipReorderings, kQuick, kGoalTries};

Outcome SolveIda(const Puzzle& puzzle, Outcome known, const strategies::Settings& settings,
                 const strategies::Resources& resources) {
  resources.budget.ReportPhase("a quick exact search");
  known = SearchQuickly(puzzle, std::move(known), settings.Integer(kQuick), resources.budget);
  if (known.settled()) return known;
  resources.budget.ReportPhase("exact search");
  const ExactOptions options{.flow_interval = settings.Real(kFlowInterval),
                             .sleep_sets = settings.Switch(kSkipReorderings),
                             .goal_tries = settings.Integer(kGoalTries),
                             .threads = resources.threads};
  return SearchExactly(Script(puzzle), std::move(known), options, resources.budget);
}

}  // namespace

constinit const Strategy kIda = {
    {"ida", "Exact: IDA* backwards from the win. It seldom has an answer before the best.",
     kIdaParameters},
    SolveIda};

}  // namespace shunt::straightline
