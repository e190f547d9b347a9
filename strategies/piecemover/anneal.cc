// PieceMover's strategy `anneal`, and the parameters that it offers.

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "engine/piecemover/anneal/tuning.h"
#include "engine/piecemover/generator.h"
#include "engine/piecemover/portfolio/portfolio.h"
#include "strategies/piecemover/baseline.h"
#include "strategies/piecemover/catalogue.h"

namespace shunt::piecemover {
namespace {

// The best settings depend on the board, so each parameter multiplies the one chosen for it.
struct Factor {
  constexpr Factor(absl::string_view name, double min, double max, double& (*setting)(Tuning&),
                   absl::string_view help)
      : parameter(strategies::Real(name, 1, min, max, help)), setting(setting) {}

  strategies::Parameter parameter;
  double& (*setting)(Tuning&);
};

#define SETTING(member) ([](Tuning& tuning) -> double& { return tuning.member; })
constexpr auto kFactors = std::to_array<Factor>({
    {"first_temperature", 0.01, 100, SETTING(anneal.schedule.hot), "The first temperature."},
    {"last_temperature", 0.01, 100, SETTING(anneal.schedule.cold), "The last temperature."},
    {"deadlock_share", 0, 1.6, SETTING(anneal.deadlock_share),
     "The part of the schedule in which deadlocks are ignored."},
    {"starts", 0, 100, SETTING(race.starts_per_second),
     "The starts that race, for each second of the limit; 0 is a single start."},
    {"reheat", 0.01, 10, SETTING(race.reheat),
     "The part of the first temperature at which the winners of a round go on."},
    {"ribbon_share", 0, 2, SETTING(race.ribbon_share),
     "The part of a fishbone's race that starts from a network or a ribbon instead."},
    {"passes", 0.1, 4, SETTING(construction.ribbon.passes),
     "Times that the ribbon of colours, or a fishbone's spines, cross the board."},
    {"strand_gap", 0, 4, SETTING(construction.ribbon.gap),
     "The distance between the colours of that ribbon."},
    {"strand_margin", 0, 4, SETTING(construction.ribbon.margin),
     "The distance from its ends to the edge."},
    {"forest_time", 0, 8, SETTING(construction.forest.share),
     "The part of the time for annealing a fishbone's forest, beyond the least that it needs."},
    {"forest_temperature", 0.01, 100, SETTING(construction.forest.schedule.hot),
     "The first temperature of that annealing."},
    {"layout_time", 0, 4, SETTING(construction.layout_share),
     "The part of the time for annealing the layout on distance."},
    {"layout_temperature", 0.01, 100, SETTING(construction.layout_temperature),
     "The first temperature of that annealing."},
    {"layout_power", 0.25, 3, SETTING(construction.layout_power),
     "The power of the distance that it counts."},
    {"network_time", 0, 2, SETTING(construction.network.share),
     "The part of the time for annealing the tracks of one or two colours."},
    {"network_temperature", 0.01, 100, SETTING(construction.network.schedule.hot),
     "The first temperature of that annealing."},
    {"extra_routes", 0, 10, SETTING(anneal.ruin.extra_routes),
     "The number of further routes that a change removes."},
    {"by_ends", 0, 4, SETTING(anneal.ruin.by_ends),
     "The chance of choosing routes by where they end."},
    {"margin", 0, 10, SETTING(anneal.recreate.margin), "Cells searched around an old route."},
    {"noise", 0, 10, SETTING(anneal.recreate.noise), "Random cost on each final cell."},
    {"bypass_tries", 0, 10, SETTING(anneal.recreate.bypass_tries),
     "Attempts to cut a colour and join it elsewhere."},
});
#undef SETTING

// The factors, and then a switch for each start.
constexpr auto kAnnealParameters = [] {
  std::array<strategies::Parameter, kFactors.size() + kStarts.size()> parameters;
  std::ranges::transform(kFactors, parameters.begin(), &Factor::parameter);
  std::ranges::transform(kStarts, parameters.begin() + kFactors.size(), [](const Start& start) {
    return strategies::Switch(start.name, true, start.help);
  });
  return parameters;
}();

// The range of the setting over the contest's kind of board.
std::string BaseOf(const strategies::Parameter& parameter) {
  const Factor& factor = *std::ranges::find(kFactors, parameter.name,
                                            [](const Factor& one) { return one.parameter.name; });
  static const std::vector<Tuning> kContestTunings = [] {
    std::vector<Tuning> tunings;
    for (uint64_t seed = 1; seed <= 100; ++seed) {
      const Board board = Generate({}, seed).board;
      const Traits traits(board);
      tunings.push_back(SuitsFishbone(board, traits) ? FishboneTuningFor(traits)
                                                     : TuningFor(traits));
    }
    return tunings;
  }();
  std::vector<double> values;
  values.reserve(kContestTunings.size());
  for (Tuning tuning : kContestTunings) values.push_back(factor.setting(tuning));
  const auto [low, high] = std::ranges::minmax(values);
  return low == high ? absl::StrFormat("%.2g", low)
                     : absl::StrFormat("%.2g to %.2g, by the board", low, high);
}

Outcome SolveAnneal(const Board& board, Outcome known, const strategies::Settings& settings,
                    const strategies::Resources& resources) {
  const std::optional<size_t> given = known.plan ? std::optional(known.plan->size()) : std::nullopt;
  known = WithBaseline(board, std::move(known), resources.budget);
  if (known.settled()) return known;
  const Traits traits(board);
  PortfolioOptions options{.tuning = TuningFor(traits),
                           .fishbone_tuning = FishboneTuningFor(traits),
                           .is_given = known.plan && known.plan->size() == given,
                           .threads = resources.threads,
                           .seed = resources.seed};
  for (const Factor& factor : kFactors) {
    factor.setting(options.tuning) *= settings.Real(factor.parameter);
    factor.setting(options.fishbone_tuning) *= settings.Real(factor.parameter);
  }
  for (size_t start = 0; start < kStarts.size(); ++start)
    options.switched_off[start] = !settings.Switch(kAnnealParameters[kFactors.size() + start]);
  search::Budget annealing = LeavingTimeFor(known, resources.budget);
  return AnnealFromBestStart(board, std::move(known), options, annealing);
}

}  // namespace

constinit const Strategy kAnneal = {
    {"anneal",
     "Anneals a timetable of steps. Each number multiplies a setting chosen for the board.",
     kAnnealParameters, BaseOf},
    SolveAnneal};

}  // namespace shunt::piecemover
