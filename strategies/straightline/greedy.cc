// Straight Line's strategy `greedy`, which is the baseline.

#include "engine/straightline/beam/player.h"
#include "strategies/straightline/catalogue.h"

namespace shunt::straightline {
namespace {

// NOLINTNEXTLINE(performance-unnecessary-value-param): every strategy has this signature.
Outcome SolveGreedy(const Puzzle& puzzle, Outcome /*known*/,
                    const strategies::Settings& /*settings*/,
                    const strategies::Resources& resources) {
  resources.budget.ReportPhase("greedy play");
  return PlayGreedily(Script(puzzle), resources.budget);
}

}  // namespace

constinit const Strategy kGreedy = {
    {"greedy", "The fast baseline: the best-looking swap towards the best-looking line.", {}},
    SolveGreedy};

}  // namespace shunt::straightline
