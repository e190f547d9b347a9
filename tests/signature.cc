// The part of tests/signature for A* and SolveByAnnealing, which it runs on the examples' problems.
// Each line has a search's end, value, bound and work, and a checksum of its answer.

#include <array>
#include <cstdint>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

#include "docs/examples/fifteen/fifteen.h"
#include "docs/examples/tour/tour.h"
#include "shunt/search.h"

namespace {

namespace search = shunt::search;

struct KeyedFifteen : Fifteen {
  [[nodiscard]] uint64_t Key() const { return Hash(); }
};

void Print(const auto& result, const std::vector<int>& answer) {
  uint64_t checksum = 0;
  for (const int part : answer) checksum = search::Mix(checksum + part + 1);
  std::cout << "  " << static_cast<int>(result.end) << ' ' << result.value << ' '
            << result.bound.value_or(0) << ' ' << result.statistics.work << ' '
            << static_cast<uint32_t>(checksum) << '\n';
}

Fifteen Scrambled(uint64_t seed) {
  std::array<int, 16> tiles{};
  std::iota(tiles.begin(), tiles.end(), 0);
  Fifteen puzzle(tiles);
  search::Random random(seed);
  for (int step = 0; step < 50; ++step) {
    std::vector<Fifteen::Move> moves;
    puzzle.ForEachMove([&](Fifteen::Move move) { moves.push_back(move); });
    puzzle.Apply(random.Pick(moves));
  }
  return puzzle;
}

void SignAStar(const std::string& title, const search::AStarSettings& settings) {
  std::cout << "fifteen, SolveByAStar, " << title << '\n';
  for (uint64_t seed = 1; seed <= 4; ++seed) {
    search::Budget budget({.work = 100'000});
    const auto result = search::SolveByAStar(KeyedFifteen{Scrambled(seed)}, budget, settings);
    std::vector<int> cells;
    for (const Fifteen::Move move : result.answer.value_or(std::vector<Fifteen::Move>()))
      cells.push_back(move.to);
    Print(result, cells);
  }
}

void SignAnnealing(const std::string& title, const search::AnnealSettings& settings) {
  std::cout << "tour, SolveByAnnealing, " << title << '\n';
  // The annealer cools a small problem several times, and a large one in haste.
  for (const int count : {20, 200, 2000}) {
    std::vector<Map::City> cities(count);
    search::Random random(count);
    for (Map::City& city : cities) city = {1e4 * random.Unit(), 1e4 * random.Unit()};
    const Map map(cities, 8, {});
    search::Budget budget({.work = 500'000});
    const auto result = search::SolveByAnnealing(Tour(map), budget, settings);
    Print(result, result.answer.value().order());
  }
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): an exception should end the check.
int main() {
  SignAStar("the defaults", {});
  SignAStar("weight 2", {.weight = 2});
  SignAStar("weight 2, not anytime", {.weight = 2, .anytime = false});
  SignAnnealing("the defaults", {});
  SignAnnealing("given temperatures, two chains", {.hot = 150, .cold = 10, .threads = 2});
}
