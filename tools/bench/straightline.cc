// The time from a parsed game to its proved optimum, over families of generated games.

#include <algorithm>
#include <numeric>
#include <vector>

#include "benchmark/benchmark.h"
#include "engine/straightline/generator.h"
#include "strategies/straightline/catalogue.h"
#include "tools/games/solve_and_check.h"

namespace shunt::straightline {
namespace {

void Prove(benchmark::State& state, const GeneratorOptions& options, int games) {
  std::vector<Puzzle> puzzles(games);
  for (int game = 0; game < games; ++game) puzzles[game] = Generate(options, game + 1);
  std::vector<double> least_seconds(games, 1e9);
  double work = 0;
  double moves = 0;
  while (state.KeepRunning()) {
    work = moves = 0;
    for (int game = 0; game < games; ++game) {
      search::Budget budget;
      const search::Clock::time_point start = search::Clock::now();
      moves += kAuto.solve(puzzles[game], {}, {}, {budget}).lower_bound;
      least_seconds[game] = std::min(least_seconds[game], games::SecondsSince(start));
      work += static_cast<double>(budget.work());
    }
  }
  std::sort(least_seconds.begin(), least_seconds.end());
  state.counters["median_us"] = 1e6 * least_seconds[games / 2];
  state.counters["mean_us"] = 1e6 * std::reduce(least_seconds.begin(), least_seconds.end()) / games;
  state.counters["moves"] = moves / games;
  state.counters["positions"] = work / games;  // A signature: it changes only if the search does.
}

BENCHMARK_CAPTURE(Prove, classic, {}, 1000)->Iterations(5);
BENCHMARK_CAPTURE(Prove, ten, {.colours = 10}, 100)->Iterations(3);
BENCHMARK_CAPTURE(Prove, quadrants, {.quadrants = true}, 30)->Iterations(3);
BENCHMARK_CAPTURE(Prove, size16, {.size = 16}, 100)->Iterations(3);
BENCHMARK_CAPTURE(Prove, size24, {.size = 24}, 30)->Iterations(3);
BENCHMARK_CAPTURE(Prove, size32, {.size = 32}, 30)->Iterations(3);

}  // namespace
}  // namespace shunt::straightline
