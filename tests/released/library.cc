// A program for the headers of release 602b337. It must build and pass unchanged with every later
// one. The puzzle: from 1, reach 100 by adding one or doubling, which takes 8 moves.

#include <atomic>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <optional>
#include <vector>

#include "shunt/piece_mover.h"
#include "shunt/search/anneal.h"
#include "shunt/search/beam.h"
#include "shunt/search/budget.h"
#include "shunt/search/ida_star.h"
#include "shunt/search/random.h"
#include "shunt/search/state.h"

namespace {

namespace search = shunt::search;

struct Count {
  using Move = int;

  void ForEachMove(auto visit) const {
    if (value < goal) visit(1);
    if (value > 1 && 2 * value <= goal) visit(Move{value});
  }
  void Apply(Move added) { value += added; }
  void Undo(Move added) { value -= added; }
  [[nodiscard]] int Estimate() const { return IsGoal() ? 0 : 1; }
  [[nodiscard]] bool IsGoal() const { return value == goal; }
  [[nodiscard]] uint64_t Hash() const { return search::Mix(value); }
  [[nodiscard]] int Key() const { return value; }

  int value = 1;
  int goal = 100;
};
static_assert(search::SearchState<Count> && search::BeamState<Count> && search::HasKey<Count>);

struct DearDoubling : Count {
  static int Cost(Move added) { return added == 1 ? 1 : 1000; }
  static bool SetBound(int /*cost*/) { return true; }
};

struct Slope {
  void TryChange(search::Random& random, double allowance) {
    const int rise = random.Between(-1, 1);
    if (rise <= allowance && height + rise >= 0) height += rise;
  }

  int height = 50;
};

bool ProvesWithIda() {
  search::Budget budget({.deadline = search::Clock::now() + std::chrono::minutes(1)});
  const search::IdaResult<int> result = search::IdaStar(
      Count(),
      {.min_cost = 2, .max_cost = 50, .threads = 2, .nodes_before_split = 4, .table_bytes = 4096},
      budget);
  return result.end == search::IdaEnd::kOptimal && result.moves.size() == 8 &&
         result.lower_bound == 8 && search::IdaStar(DearDoubling(), {}, budget).lower_bound == 99;
}

bool SolvesWithBeam() {
  search::Budget budget;
  const std::optional<std::vector<int>> moves = search::BeamSearch(
      Count(), {.width = 100, .max_depth = 20, .threads = 2, .history_bytes = 1 << 20}, budget);
  return moves && moves->size() == 8 && !search::BeamSearch(Count(), {.max_depth = 3}, budget);
}

bool Anneals() {
  search::Random random(1);
  search::Budget budget({.work = 100'000});
  search::Budget half = budget.Stage(0.5);
  Slope slope;
  search::Anneal(slope, {.hot = 1, .cold = 0.01, .changes_per_step = 2}, random, half);
  return slope.height == 0 && half.Exhausted() && budget.work() == 50'000 &&
         search::AnnealPath(Count{.goal = 5}, {}, random, budget);
}

bool KeepsBudgets() {
  std::atomic<bool> cancelled = false;
  search::Budget budget({.work = search::kUnlimitedWork, .cancelled = &cancelled},
                        [](const search::Progress& progress) {
                          const std::optional<int> best = progress.best;
                          std::cerr << best.value_or(0) << progress.lower_bound << progress.work;
                        });
  budget.ReportAnswer(3);
  budget.ReportLowerBound(2);
  const bool runs = search::Meter(budget).Step() && budget.seconds_left() > 0;
  cancelled = true;
  return runs && budget.cancelled() && budget.Interrupted() && !budget.repeatable();
}

bool MovesPieces() { return PieceMover(0.5, 1).getMoves({"101", "000", "000"}).size() == 1; }

}  // namespace

int main() {
  int number = 0;
  for (const auto check : {ProvesWithIda, SolvesWithBeam, Anneals, KeepsBudgets, MovesPieces}) {
    ++number;
    if (!check()) return number;
  }
}
