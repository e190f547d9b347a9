// Straight Line's strategy `beam`, and the parameters that it offers.

#include <utility>

#include "engine/straightline/beam/player.h"
#include "strategies/straightline/catalogue.h"

namespace shunt::straightline {
namespace {

using strategies::Integer;

constexpr PlayerOptions kPlayerDefaults;
constexpr auto kWidth =
    Integer("width", kPlayerDefaults.beam.width, 1, 100'000, "Positions kept after each turn.");
constexpr auto kBranch = Integer("branch", kPlayerDefaults.beam.branch, 1, 256,
                                 "Ways to play a turn that are tried from each position.");
constexpr auto kHorizon =
    Integer("horizon", 0, 0, 100'000, "Turns that it may see, with the present one; 0 is all.")
        .ZeroIs(strategies::kAll);
constexpr std::array kBeamParameters = {kWidth, kBranch, kHorizon};

Outcome SolveBeam(const Puzzle& puzzle, Outcome known, const strategies::Settings& settings,
                  const strategies::Resources& resources) {
  const int horizon = settings.Integer(kHorizon);
  const PlayerOptions options{.beam = {.width = settings.Integer(kWidth),
                                       .branch = settings.Integer(kBranch),
                                       .threads = resources.threads},
                              .horizon = horizon == 0 ? kWholeGame : horizon};
  resources.budget.ReportPhase("beam search");
  return PlayByBeam(Script(puzzle), std::move(known.plan), options, resources.budget);
}

}  // namespace

constinit const Strategy kBeam = {
    {"beam", "Beam search over whole turns, planning again after each one.", kBeamParameters},
    SolveBeam};

}  // namespace shunt::straightline
