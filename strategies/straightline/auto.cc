#include <chrono>
#include <utility>

#include "engine/straightline/beam/player.h"
#include "engine/straightline/exact/exact_search.h"
#include "engine/straightline/exact/goal_search.h"
#include "engine/straightline/exact/quick/quick_search.h"
#include "strategies/straightline/catalogue.h"

namespace shunt::straightline {
namespace {

constexpr auto kFirstTry =
    strategies::Integer("first_try", 1'000'000, 0, 1e9,
                        "The most positions of exact search before any answer will do.");
constexpr std::array kAutoParameters = {
    kFirstTry, strategies::Real("beam_share", 0.3, 0, 1, strategies::kRetired)};

constexpr double kFirstTryShare = 0.4;
constexpr double kShorteningShare = 0.7;
// Someone who interrupts the first try still wants an answer, and will not notice this.
constexpr auto kGrace = std::chrono::milliseconds(250);

Outcome SolveAuto(const Puzzle& puzzle, const strategies::Settings& settings,
                  const strategies::Resources& resources) {
  search::Budget& budget = resources.budget;
  search::Budget first_try = budget.Stage(kFirstTryShare, settings.Integer(kFirstTry));
  Outcome known = SearchQuickly(puzzle, kQuickPositions, first_try);
  if (known.settled()) return known;
  const Script script(puzzle);
  known = SearchExactly(script, std::move(known), {.threads = resources.threads}, first_try);
  if (known.settled()) return known;

  search::Budget grace({.deadline = search::Clock::now() + kGrace});
  known.plan = PlayGreedily(script, budget).plan;
  if (!known.plan && budget.cancelled()) known.plan = PlayGreedily(script, grace).plan;

  search::Budget shortening = budget.Stage(kShorteningShare);
  known = ShortenByLikelyGoals(script, std::move(known), shortening);
  return SearchExactly(script, std::move(known), {.threads = resources.threads}, budget);
}

}  // namespace

constinit const Strategy kAuto = {
    {"auto", "Exact at once on easy games; on hard ones a good answer comes first, then the proof.",
     kAutoParameters},
    SolveAuto};

}  // namespace shunt::straightline
