// The library's searches on the examples' problems. Run one benchmark at a time, with
// --benchmark_filter, for its peak memory to mean anything.

#include <sys/resource.h>

#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "benchmark/benchmark.h"
#include "docs/examples/fifteen/fifteen.h"
#include "docs/examples/flowshop/flowshop.h"
#include "docs/examples/tour/tour.h"
#include "shunt/search.h"
#include "tools/bench/coins.h"

namespace shunt::bench {
namespace {

using search::Budget;
using search::Random;

void Report(benchmark::State& state, int64_t items, int64_t value) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.SetItemsProcessed(items * state.iterations());
  state.counters["value"] = static_cast<double>(value);
  state.counters["peak_mb"] = static_cast<double>(usage.ru_maxrss) / 1024;
}

// The items are children. The first two arguments are the width and the threads.
void RunBeam(benchmark::State& state, const auto& start, int turns) {
  while (state.KeepRunning()) {
    Budget budget;
    const auto result = search::SolveByBeam(
        start, budget,
        {.turns = turns, .width = state.range(0), .threads = static_cast<int>(state.range(1))});
    Report(state, result.statistics.children, result.value);
  }
}

void CoinsByBeam(benchmark::State& state) { RunBeam(state, Coins(1), Coins::kSteps); }

void FlowshopByBeam(benchmark::State& state) {
  std::vector<int> times(state.range(2) * state.range(3));
  for (Random random(1); int& time : times) time = random.Between(1, 99);
  const Shop shop(static_cast<int>(state.range(3)), times);
  RunBeam(state, Schedule(shop), shop.jobs);
}

// Twenty puzzles, each a long random walk from the goal. The items are puzzles.
void SolveFifteens(benchmark::State& state, auto length) {
  while (state.KeepRunning()) {
    Random random(1);
    std::array<int, 16> tiles{};
    std::iota(tiles.begin(), tiles.end(), 0);
    Fifteen puzzle(tiles);
    int64_t total = 0;
    for (int count = 0; count < 20; ++count) {
      for (int step = 0; step < 1000; ++step) {
        std::vector<Fifteen::Move> moves;
        puzzle.ForEachMove([&](Fifteen::Move move) { moves.push_back(move); });
        puzzle.Apply(random.Pick(moves));
      }
      Budget budget;
      total += length(puzzle, budget);
    }
    Report(state, 20, total);
  }
}

void FifteenByBeam(benchmark::State& state) {
  SolveFifteens(state, [](const Fifteen& start, Budget& budget) {
    return search::SolveByBeam(start, budget, {.width = 10'000}).value;
  });
}

void FifteenByIda(benchmark::State& state) {
  SolveFifteens(state, [](const Fifteen& start, Budget& budget) {
    return search::SolveByIda(start, budget).value;
  });
}

// All three anneal one tour on the same schedule. The items are tries.
constexpr double kHot = 150;
constexpr double kCold = 10;
constexpr int64_t kTries = 10'000'000;

void AnnealTour(benchmark::State& state, auto anneal) {
  std::vector<Map::City> cities(1000);
  for (Random random(1); Map::City & city : cities)
    city = {1e4 * random.Unit(), 1e4 * random.Unit()};
  const Map map(cities, 8, {});
  while (state.KeepRunning()) Report(state, kTries, anneal(Tour(map)));
}

void TourByBareLoop(benchmark::State& state) {
  AnnealTour(state, [](Tour tour) {
    Random random(1);
    double temperature = kHot;
    for (int64_t tries = 0; tries < kTries; ++tries) {
      if (tries % 4096 == 0)
        temperature = kHot * std::pow(kCold / kHot, static_cast<double>(tries) / kTries);
      const auto move = tour.Propose(random);
      if (!move) continue;
      const auto rise = static_cast<double>(tour.Cost(*move));
      if (rise <= 0 || (rise < 8 * temperature && random.Unit() < std::exp(-rise / temperature)))
        tour.Apply(*move);
    }
    return tour.Cost();
  });
}

struct ChangingTour : Tour {
  void TryChange(Random& random, double allowance) {
    const auto move = Propose(random);
    if (move && static_cast<double>(Cost(*move)) <= allowance) Apply(*move);
  }
};

void TourByAnneal(benchmark::State& state) {
  AnnealTour(state, [](const Tour& start) {
    ChangingTour tour{start};
    Random random(1);
    Budget budget({.work = kTries});
    search::Anneal(tour, {kHot, kCold}, random, budget);
    return tour.Cost();
  });
}

void TourBySolveByAnnealing(benchmark::State& state) {
  AnnealTour(state, [](const Tour& tour) {
    Budget budget({.work = kTries});
    return search::SolveByAnnealing(tour, budget, {kHot, kCold}).value;
  });
}

BENCHMARK(CoinsByBeam)->ArgsProduct({{1000, 10'000}, {1, 2}})->UseRealTime();
BENCHMARK(FlowshopByBeam)->ArgsProduct({{2000}, {1, 2}, {50, 200}, {10, 20}})->UseRealTime();
BENCHMARK(FifteenByBeam);
BENCHMARK(FifteenByIda);
BENCHMARK(TourByBareLoop);
BENCHMARK(TourByAnneal);
BENCHMARK(TourBySolveByAnnealing);

}  // namespace
}  // namespace shunt::bench
