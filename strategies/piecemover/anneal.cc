#include <algorithm>
#include <utility>

#include "engine/piecemover/race.h"
#include "strategies/piecemover/catalogue.h"

namespace shunt::piecemover {
namespace {

// The best settings depend on the board, so each parameter multiplies the one chosen for it.
struct Factor {
  constexpr Factor(absl::string_view name, double Tuning::*setting, double min, double max,
                   absl::string_view help)
      : parameter(strategies::Real(name, 1, min, max, help)), setting(setting) {}

  strategies::Parameter parameter;
  double Tuning::*setting;
};

constexpr auto kFactors = std::to_array<Factor>({
    {"heat", &Tuning::heat, 0.01, 100, "The first temperature."},
    {"chill", &Tuning::chill, 0.01, 100, "The last temperature."},
    {"loose", &Tuning::loose, 0, 1.6, "The part of the schedule in which deadlocks are ignored."},
    {"race", &Tuning::race, 0, 100, "The number of starts that race; 0 is a single start."},
    {"reheat", &Tuning::reheat, 0.01, 10, "The temperature at which a race's survivors go on."},
    {"passes", &Tuning::passes, 0.1, 4, "Times that the ribbon of colours crosses the board."},
    {"strands", &Tuning::strands, 0, 4, "The distance between the colours of that ribbon."},
    {"draft", &Tuning::draft_share, 0, 4, "The time for annealing the layout on distance."},
    {"draft_heat", &Tuning::draft_heat, 0.01, 100, "Its first temperature."},
    {"draft_power", &Tuning::draft_power, 0.25, 3, "The power of the distance that it counts."},
    {"company", &Tuning::company, 0, 10, "The number of further routes that a change removes."},
    {"trains", &Tuning::trains, 0, 4, "The longest train that a change removes whole."},
    {"partial", &Tuning::partial, 0, 2, "The chance of changing only what lies in a window."},
    {"radius", &Tuning::radius, 0, 10, "The size of that window."},
    {"ends", &Tuning::ends, 0, 4, "The chance of choosing routes by where they end."},
    {"skip", &Tuning::skip, 0, 1.6, "The chance of giving up when removal saves little."},
    {"margin", &Tuning::margin, 0, 10, "Cells searched around an old route."},
    {"noise", &Tuning::noise, 0, 10, "Random cost on each final cell."},
    {"rejoin", &Tuning::rejoin, 0, 10, "Attempts to cut a colour and join it elsewhere."},
});

constexpr auto kAnnealParameters = [] {
  std::array<strategies::Parameter, kFactors.size()> parameters;
  std::ranges::transform(kFactors, parameters.begin(), &Factor::parameter);
  return parameters;
}();

Outcome SolveAnneal(const Board& board, const strategies::Settings& settings,
                    const strategies::Resources& resources) {
  Outcome outcome = kGather.solve(board, {}, resources);
  if (outcome.settled()) return outcome;
  if (outcome.plan) resources.budget.ReportAnswer(static_cast<int>(outcome.plan->size()));
  Tuning tuning = Tuning::For(Traits(board));
  for (const Factor& factor : kFactors) tuning.*factor.setting *= settings.Real(factor.parameter);
  std::optional<Plan> plan =
      RaceTimetables(board, tuning, resources.threads, resources.seed, resources.budget);
  if (plan && (!outcome.plan || plan->size() < outcome.plan->size()))
    outcome.plan = std::move(plan);
  return outcome;
}

}  // namespace

constinit const Strategy kAnneal = {
    {"anneal",
     "Anneals a timetable of steps. Each parameter multiplies a setting chosen for the board.",
     kAnnealParameters},
    SolveAnneal};

}  // namespace shunt::piecemover
