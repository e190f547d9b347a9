#include "engine/piecemover/route_finder.h"

#include <map>

#include "gtest/gtest.h"
#include "tests/engine/piecemover/random_plans.h"

namespace shunt::piecemover {
namespace {

using search::Random;
using Costs = std::map<std::pair<int, int>, int>;  // Moves, by position and line.

// Tries every leg from every cell, and counts the cells that it is the first to touch.
Costs SlowSweep(const PhasePlan& plan, const RouteFinder::Request& request, int phase,
                const Costs& before) {
  Costs after;
  const Range positions = request.window.positions(phase);
  for (const auto& [from, cost] : before) {
    Route route{{}, request.colour};
    route.Put(phase, {from.first, from.second});
    for (int to = positions.low; to <= positions.high; ++to) {
      route.turns[phase + 2] = to;
      if (!plan.Admits(route, {phase, phase + 1})) continue;
      int total = cost - 1;
      for (Spot spot{std::min(from.first, to), from.second};
           spot.position <= std::max(from.first, to); ++spot.position) {
        total += (plan.Before(phase, spot) | plan.After(phase, spot) | plan.Flow(phase, spot)) == 0
                     ? 1
                     : 0;
      }
      int& least = after.try_emplace({from.second, to}, total).first->second;
      least = std::min(least, total);
    }
  }
  return after;
}

RouteFinder::Request RandomRequest(const PhasePlan& plan, Random& random) {
  RouteFinder::Request request{
      .colour = static_cast<Colour>(random.Between(1, plan.colours())),
      .start = {random.Between(1, plan.size()), random.Between(1, plan.size())},
      .period = {random.Below(2), plan.phases() - random.Below(2)},
      .reach = 200};
  request.window.Include(request.period.first, request.start);
  request.window.Widen(random.Between(1, plan.size()), plan.board());
  return request;
}

void ExpectSlowCosts(const PhasePlan& plan, const RouteFinder& finder) {
  const RouteFinder::Request& request = finder.request();
  Costs slow = {{{request.start.position, request.start.line}, 0}};
  for (int phase = request.period.first; phase < request.period.last; ++phase)
    slow = SlowSweep(plan, request, phase, slow);
  for (int cell = 0; cell < plan.size() * plan.size(); ++cell) {
    const Spot end{1 + cell / plan.size(), 1 + cell % plan.size()};
    if (plan.At(request.period.last, end, request.period) != kEmpty) continue;
    const auto found = slow.find({end.position, end.line});
    ASSERT_EQ(std::min(finder.CostOf(end), kOutOfReach),
              found == slow.end() ? kOutOfReach
                                  : finder.free_cost() + finder.move_cost() * found->second);
    if (found == slow.end()) continue;
    const Route route = finder.RouteTo(plan, end);
    ASSERT_EQ(route.At(request.period.first), request.start);
    ASSERT_TRUE(plan.Admits(route, request.period));
  }
}

TEST(RouteFinder, EveryKernelAgreesWithTryingEveryLeg) {
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const int size = trial % 15 == 0 ? 40 : random.Between(2, 18);
    const PhasePlan plan = RandomPlan(size, 1 + trial % 7, 4, size * size / 2, random);
    const RouteFinder::Request request = RandomRequest(plan, random);
    for (const SweepKernel kernel : SweepKernels()) {
      SCOPED_TRACE(testing::Message() << kernel.name << " " << trial);
      RouteFinder finder(kernel);
      finder.Search(plan, request, random);
      ExpectSlowCosts(plan, finder);
    }
  }
}

TEST(RouteFinder, AllKernelsGiveTheSameCostsWithNoiseAndShallowGaps) {
  Random random(2);
  for (int trial = 0; trial < 40; ++trial) {
    const int size = random.Between(20, kMaxSize);
    const PhasePlan plan = RandomPlan(size, 1 + trial % 4, 6, 3000, random);
    RouteFinder::Request request = RandomRequest(plan, random);
    request.reach = random.Between(0, 60);
    request.leg_cost = request.noise = random.Unit();
    request.depth = random.Below(9);
    std::vector<std::vector<int>> costs;
    for (const SweepKernel kernel : SweepKernels()) {
      RouteFinder finder(kernel);
      Random same = random;
      finder.Search(plan, request, same);
      costs.emplace_back();
      for (int cell = 0; cell < size * size; ++cell)
        costs.back().push_back(finder.CostOf({1 + cell / size, 1 + cell % size}));
      ASSERT_EQ(costs.back(), costs.front()) << kernel.name << " " << trial;
    }
  }
}

TEST(RouteFinder, JoinsTheMiddleOfAMixedTrainWhereThereIsRoom) {
  PhasePlan plan(30, 2, 2);
  for (const uint8_t start : {1, 2, 4, 5, 6, 7, 8})
    plan.Add({{start, 1, static_cast<uint8_t>(start + 20), 1}, 1}, plan.whole());
  RouteFinder finder;
  Random random(1);
  finder.Search(
      plan, {.colour = 2, .start = {3, 1}, .period = {0, 1}, .window = plan.board(), .reach = 5},
      random);
  EXPECT_EQ(finder.CostOf({1, 23}), finder.free_cost() - finder.move_cost());
  EXPECT_GE(finder.CostOf({1, 29}), kOutOfReach);
}

}  // namespace
}  // namespace shunt::piecemover
