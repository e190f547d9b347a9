// Straight Line's default strategy, which finds an answer and proves it as the time allows.

#include <algorithm>
#include <utility>

#include "engine/straightline/beam/player.h"
#include "engine/straightline/exact/exact_search.h"
#include "engine/straightline/exact/quick/quick_search.h"
#include "engine/straightline/routing/route_planner.h"
#include "strategies/straightline/catalogue.h"

namespace shunt::straightline {
namespace {

constexpr auto kFirstTry =
    strategies::Integer("first_try", 1'000'000, 0, 1e9,
                        "The most positions of exact search before any answer will do.");
constexpr std::array kAutoParameters = {kFirstTry};

// Proving and shortening take turns, each longer than the last. A proof that is cut short loses its
// work on one deadline.
constexpr double kFirstSeconds = 0.03;
constexpr int kGrowth = 4;
constexpr int64_t kMaxScale = int64_t{1} << 30;  // Keeps the work of a turn from overflowing.
// What each may take of the time that is left, so that neither has the last of it alone.
constexpr double kFirstTryShare = 0.2;
constexpr double kShorteningShare = 0.4;
constexpr int64_t kFirstRoutes = 500;
// Someone who interrupts the first try still wants an answer, and will not notice this.
constexpr double kGraceSeconds = 0.25;

search::Budget TurnOf(search::Budget& budget, double share, double seconds, int64_t work) {
  return budget.Stage(budget.repeatable()
                          ? share
                          : std::min(share, seconds / std::max(budget.seconds_left(), seconds)),
                      work);
}

[[gnu::hot]] Outcome SolveAuto(const Puzzle& puzzle, Outcome known,
                               const strategies::Settings& settings,
                               const strategies::Resources& resources) {
  search::Budget& budget = resources.budget;
  search::Budget first_try =
      TurnOf(budget, kFirstTryShare, kFirstSeconds, settings.Integer(kFirstTry));
  budget.ReportPhase("a quick exact search");
  known = SearchQuickly(puzzle, std::move(known), kQuickPositions, first_try);
  if (known.settled()) return known;
  budget.ReportPhase("exact search");
  const Script script(puzzle);
  Refutations refutations;
  const ExactOptions exact{.threads = resources.threads, .refutations = &refutations};
  known = SearchExactly(script, std::move(known), exact, first_try);

  RoutePlanner planner(script, refutations, resources.seed);
  const auto is_open = [&] {
    return !known.settled() && known.lower_bound <= script.LastDeadlineToBeat(known);
  };
  for (int64_t scale = 1; is_open() && !budget.Exhausted();
       scale = std::min(kGrowth * scale, kMaxScale)) {
    const double seconds = kFirstSeconds * static_cast<double>(scale);
    search::Budget shortening =
        TurnOf(budget, known.plan ? kShorteningShare : 0.9, 2 * seconds, 4 * kFirstRoutes * scale);
    budget.ReportPhase("routing pieces to a line");
    planner.FindAny(known, shortening);
    if (!known.plan) known.Offer(PlayGreedily(script, shortening).plan);
    planner.Shorten(known, shortening);
    budget.ReportPhase("exact search");
    search::Budget proving = TurnOf(budget, 1, kGrowth * seconds, 1'000'000 * scale);
    known = SearchExactly(script, std::move(known), exact, proving);
  }
  if (is_open() && budget.cancelled()) {
    search::Budget grace(search::Seconds(kGraceSeconds));
    planner.FindAny(known, grace);
  }
  return known;
}

}  // namespace

constinit const Strategy kAuto = {
    {"auto", "Exact at once on easy games; on hard ones a good answer comes first, then the proof.",
     kAutoParameters},
    SolveAuto};

}  // namespace shunt::straightline
