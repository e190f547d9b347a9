#include <chrono>
#include <utility>

#include "engine/straightline/attempt.h"
#include "engine/straightline/exact_search.h"
#include "engine/straightline/player.h"
#include "strategies/straightline/catalogue.h"

namespace shunt::straightline {
namespace {

constexpr auto kFirstTry =
    strategies::Integer("first_try", 1'000'000, 0, 1e9,
                        "The most positions of exact search before any answer will do.");
constexpr auto kBeamShare =
    strategies::Real("beam_share", 0.3, 0, 1, "The most of what is left that the beam may take.");
constexpr std::array kAutoParameters = {kFirstTry, kBeamShare};

constexpr double kFirstTryShare = 0.4;
constexpr double kAttemptsShare = 0.7;
// Someone who interrupts the first try still wants an answer, and will not notice this.
constexpr auto kGrace = std::chrono::milliseconds(250);

Outcome SolveAuto(const Puzzle& puzzle, const strategies::Settings& settings,
                  const strategies::Resources& resources) {
  search::Budget& budget = resources.budget;
  search::Budget first_try = budget.Stage(kFirstTryShare, settings.Integer(kFirstTry));
  Outcome known = SearchExactly(puzzle, {}, {.threads = resources.threads}, first_try);
  if (known.settled()) return known;

  search::Budget grace({.deadline = search::Clock::now() + kGrace});
  known.plan = PlayGreedily(puzzle, budget).plan;
  if (!known.plan && budget.cancelled()) known.plan = PlayGreedily(puzzle, grace).plan;

  search::Budget attempts = budget.Stage(kAttemptsShare);
  known = ShortenByAttempts(puzzle, std::move(known), attempts);
  search::Budget beam_stage = budget.Stage(settings.Real(kBeamShare));
  known = ShortenByBeam(puzzle, std::move(known), {.threads = resources.threads}, beam_stage);
  return SearchExactly(puzzle, std::move(known), {.threads = resources.threads}, budget);
}

}  // namespace

constinit const Strategy kAuto = {
    {"auto", "Exact at once on easy games; on hard ones a good answer comes first, then the proof.",
     kAutoParameters},
    SolveAuto};

}  // namespace shunt::straightline
