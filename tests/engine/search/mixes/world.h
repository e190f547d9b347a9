// Small random problems with all that could mislead a search, and their optima by brute force.
//
// A car drives along the roads of a graph and burns two fuels. Roads may be free, form cycles, fill
// a tank again or be barred. All figures here are whole, and a Car scales them.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/search/random.h"

namespace shunt::search::mixes {

// What the cost of a route is, and which members tell it.
enum class Aim { kFewestMoves, kCostOfMoves, kTotalCost, kBothCosts, kLargestStep, kScore };

using Fuels = std::array<int, 2>;

struct Road {
  int to = 0;
  int length = 0;
  Fuels burn{};
  int turns = 1;
  bool is_barred = false;
};

// A position, and how it was reached.
struct Spot {
  int node = 0;
  Fuels used{};
  int turn = 0;
  int cost = 0;  // A score is its negative.

  bool operator==(const Spot&) const = default;
};

struct Drive {
  int road = 0;
  Spot from;

  bool operator==(const Drive& other) const { return road == other.road; }
};

struct Route {
  size_t start = 0;
  std::vector<Drive> drives;
};

struct World {
  static constexpr int kFar = 1000;

  World(Random& random, Aim aim, std::optional<int> last_turn, bool has_long_moves)
      : aim(aim), last_turn(last_turn), tank(random.Between(0, 5)), is_cyclic(random.Chance(0.6)) {
    const int nodes = random.Between(2, 12);
    const double free_share = random.Pick(std::array{0.0, 0.3, 0.7});
    for (int node = 0; node < nodes; ++node) {
      heights.push_back(aim == Aim::kScore ? random.Between(0, 9) : 0);
      is_goal.push_back(random.Chance(node == nodes - 1 ? 0.85 : 0.04));
      roads.emplace_back();
      for (int count = random.Between(1, 4); count > 0; --count) {
        const Road road{node + random.Between(is_cyclic ? -2 : 1, 3),
                        random.Chance(free_share) ? 0 : random.Between(1, 9),
                        {random.Between(-2, 3), random.Between(-1, 1)},
                        has_long_moves ? random.Between(1, 3) : 1,
                        aim != Aim::kFewestMoves && random.Chance(0.05)};
        if (road.to >= 0 && road.to < nodes) roads.back().push_back(road);
      }
    }
    const bool starts_with_cost = aim >= Aim::kTotalCost && aim != Aim::kScore;
    for (int count = random.Pick(std::array{1, 1, 3}); count > 0; --count) {
      starts.push_back({.node = random.Below(std::min(nodes, 3)),
                        .used = {random.Between(0, tank), 0},
                        .cost = starts_with_cost ? random.Between(-3, 3) : 0});
    }
    ChooseBounds(random);
  }

  [[nodiscard]] Spot After(Spot spot, const Road& road) const {
    if (aim == Aim::kLargestStep) {
      spot.cost = std::max(spot.cost, road.length);
    } else {
      spot.cost += aim == Aim::kFewestMoves ? 1 : road.length;
      spot.cost += heights[road.to] - heights[spot.node];
    }
    for (const int fuel : {0, 1}) spot.used[fuel] = std::max(spot.used[fuel] + road.burn[fuel], 0);
    spot.node = road.to;
    spot.turn += last_turn ? road.turns : 0;
    return spot;
  }

  [[nodiscard]] bool HasFuelFor(const Spot& spot, const Road& road) const {
    return spot.used[0] + road.burn[0] <= tank && spot.used[1] + road.burn[1] <= tank;
  }
  [[nodiscard]] bool Allows(const Spot& spot, const Road& road) const {
    return HasFuelFor(spot, road) && !road.is_barred && !IsEnd(spot) &&
           After(spot, road).turn <= last_turn.value_or(0);
  }
  [[nodiscard]] bool IsEnd(const Spot& spot) const {
    return is_goal[spot.node] || spot.turn == last_turn;
  }

  // The least cost still to come, or kFar. It is true, but not consistent.
  [[nodiscard]] int Bound(const Spot& spot, bool is_blind) const {
    const int length = is_blind ? 0 : least_lengths[spot.node];
    if (length == kFar) return kFar;
    return aim == Aim::kLargestStep ? std::max(length - std::max(spot.cost, 0), 0)
                                    : length - heights[spot.node];
  }

  // By Bellman and Ford's method, over every node, use of fuel and turn.
  [[nodiscard]] std::optional<int> Optimum() const {
    std::map<std::tuple<int, Fuels, int>, int> costs;
    std::optional<int> optimum;
    std::vector<Spot> waiting = starts;
    for (size_t next = 0; next < waiting.size(); ++next) {
      const Spot spot = waiting[next];
      int& cost = costs.try_emplace({spot.node, spot.used, spot.turn}, kFar).first->second;
      if (cost <= spot.cost) continue;
      cost = spot.cost;
      if (IsEnd(spot)) optimum = std::min(optimum.value_or(kFar), cost);
      for (const Road& road : roads[spot.node]) {
        if (Allows(spot, road)) waiting.push_back(After(spot, road));
      }
    }
    return optimum;
  }

  // Nothing unless the route is an answer.
  [[nodiscard]] std::optional<int> CostOf(const Route& route) const {
    Spot spot = starts.at(route.start);
    for (const Drive& drive : route.drives) {
      const Road& road = roads[spot.node].at(drive.road);
      if (!Allows(spot, road)) return std::nullopt;
      spot = After(spot, road);
    }
    return IsEnd(spot) ? std::optional(spot.cost) : std::nullopt;
  }

  // An answer, if driving at random finds one.
  [[nodiscard]] std::optional<Route> Wander(Random& random) const {
    Route route{random.Below(starts.size())};
    Spot spot = starts[route.start];
    for (int tries = 0; tries < 40 && !roads[spot.node].empty(); ++tries) {
      const int road = random.Below(static_cast<int>(roads[spot.node].size()));
      if (!Allows(spot, roads[spot.node][road])) continue;
      route.drives.push_back({road, spot});
      spot = After(spot, roads[spot.node][road]);
    }
    return IsEnd(spot) ? std::optional(route) : std::nullopt;
  }

  Aim aim;
  std::optional<int> last_turn;
  int tank;
  bool is_cyclic;
  std::vector<std::vector<Road>> roads;  // By node, as are the next three.
  std::vector<bool> is_goal;
  std::vector<int> heights;  // Driving down scores, so that scores have both signs.
  std::vector<int> least_lengths;
  std::vector<Spot> starts;

 private:
  // A random part of the way that is left with endless fuel.
  void ChooseBounds(Random& random) {
    least_lengths.assign(roads.size(), last_turn ? 0 : kFar);
    for (size_t step = 0; step < roads.size() * roads.size(); ++step) {
      int& least = least_lengths[step % roads.size()];
      if (is_goal[step % roads.size()]) least = 0;
      for (const Road& road : roads[step % roads.size()]) {
        const int length = aim == Aim::kFewestMoves ? 1 : road.length;
        const int rest = least_lengths[road.to];
        least = std::min(least, aim == Aim::kLargestStep ? std::max(length, rest) : length + rest);
      }
    }
    for (int& least : least_lengths) {
      if (least < kFar || random.Chance(0.5)) least = least % kFar * random.Below(5) / 4;
    }
  }
};

}  // namespace shunt::search::mixes
