#include <algorithm>
#include <utility>

#include "engine/piecemover/anneal/tuning.h"
#include "strategies/piecemover/catalogue.h"

namespace shunt::piecemover {
namespace {

// The best settings depend on the board, so each parameter multiplies the one chosen for it.
struct Factor {
  strategies::Parameter parameter;
  double& (*setting)(Tuning&) = nullptr;  // Null for a retired parameter.
};

constexpr strategies::Parameter Times(absl::string_view name, double min, double max,
                                      absl::string_view help) {
  return strategies::Real(name, 1, min, max, help);
}

#define SETTING(member) [](Tuning& tuning) -> double& { return tuning.member; }
constexpr auto kFactors = std::to_array<Factor>({
    {Times("first_temperature", 0.01, 100, "The first temperature.").Formerly("heat"),
     SETTING(anneal.schedule.hot)},
    {Times("last_temperature", 0.01, 100, "The last temperature.").Formerly("chill"),
     SETTING(anneal.schedule.cold)},
    {Times("deadlock_share", 0, 1.6, "The part of the schedule in which deadlocks are ignored.")
         .Formerly("loose"),
     SETTING(anneal.deadlock_share)},
    {Times("starts", 0, 100, "The number of starts that race; 0 is a single start.")
         .Formerly("race"),
     SETTING(race.starts_per_second)},
    {Times("reheat", 0.01, 10, "The temperature at which a race's survivors go on."),
     SETTING(race.reheat)},
    {Times("passes", 0.1, 4, "Times that the ribbon of colours crosses the board."),
     SETTING(construction.passes)},
    {Times("strand_gap", 0, 4, "The distance between the colours of that ribbon.")
         .Formerly("strands"),
     SETTING(construction.strand_gap)},
    {Times("layout_time", 0, 4, "The time for annealing the layout on distance.").Formerly("draft"),
     SETTING(construction.layout_share)},
    {Times("layout_temperature", 0.01, 100, "The first temperature of that annealing.")
         .Formerly("draft_heat"),
     SETTING(construction.layout_temperature)},
    {Times("layout_power", 0.25, 3, "The power of the distance that it counts.")
         .Formerly("draft_power"),
     SETTING(construction.layout_power)},
    {Times("extra_routes", 0, 10, "The number of further routes that a change removes.")
         .Formerly("company"),
     SETTING(anneal.ruin.extra_routes)},
    {Times("longest_train", 0, 4, "The longest train that a change removes whole.")
         .Formerly("trains"),
     SETTING(anneal.ruin.longest_train)},
    {Times("window_chance", 0, 2, "The chance of changing only what lies in a window.")
         .Formerly("partial"),
     SETTING(anneal.ruin.window_chance)},
    {Times("window_radius", 0, 10, "The size of that window.").Formerly("radius"),
     SETTING(anneal.ruin.window_radius)},
    {Times("by_ends", 0, 4, "The chance of choosing routes by where they end.").Formerly("ends"),
     SETTING(anneal.ruin.by_ends)},
    {Times("skip", 0, 1.6, "The chance of giving up when removal saves little."),
     SETTING(anneal.recreate.skip)},
    {Times("margin", 0, 10, "Cells searched around an old route."),
     SETTING(anneal.recreate.margin)},
    {Times("noise", 0, 10, "Random cost on each final cell."), SETTING(anneal.recreate.noise)},
    {Times("bypass_tries", 0, 10, "Attempts to cut a colour and join it elsewhere.")
         .Formerly("rejoin"),
     SETTING(anneal.recreate.bypass_tries)},
});
#undef SETTING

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
  Tuning tuning = TuningFor(Traits(board));
  for (const Factor& factor : kFactors) {
    if (factor.setting != nullptr) factor.setting(tuning) *= settings.Real(factor.parameter);
  }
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
