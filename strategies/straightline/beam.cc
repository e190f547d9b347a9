#include "engine/straightline/player.h"
#include "strategies/straightline/catalogue.h"

namespace shunt::straightline {
namespace {

using strategies::Integer;

constexpr PlayerOptions kDefaults;
constexpr auto kWidth =
    Integer("width", kDefaults.beam.width, 1, 100'000, "Positions kept after each turn.");
constexpr auto kBranch = Integer("branch", kDefaults.beam.branch, 1, 256,
                                 "Ways to play a turn that are tried from each position.");
constexpr auto kHorizon =
    Integer("horizon", 0, 0, 100'000, "Turns that it may see, with the present one; 0 is all.");
constexpr std::array kParameters = {kWidth, kBranch, kHorizon};

Outcome Solve(const Puzzle& puzzle, const strategies::Settings& settings,
              const strategies::Resources& resources) {
  const int horizon = settings.Integer(kHorizon);
  const PlayerOptions options{.beam = {.width = settings.Integer(kWidth),
                                       .branch = settings.Integer(kBranch),
                                       .threads = resources.threads},
                              .horizon = horizon == 0 ? kWholeGame : horizon};
  return PlayByBeam(puzzle, options, resources.budget);
}

}  // namespace

constinit const Strategy kBeam = {
    {"beam", "Beam search over whole turns, planning again after each one.", kParameters}, Solve};

}  // namespace shunt::straightline
