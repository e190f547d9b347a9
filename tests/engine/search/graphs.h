// Problems for the search core's tests, on explicit graphs whose answers are easy to work out.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/search/random.h"

namespace shunt::search {

template <typename Weight>
struct Graph {
  struct Edge {
    int from = 0;
    int to = 0;
    Weight weight = 0;

    friend bool operator==(const Edge&, const Edge&) = default;
  };

  // Edges lead a few nodes on, so there are many ways to each, and if `cyclic` a few back too.
  static Graph Made(int nodes, bool cyclic, uint64_t seed, Weight unit = 1) {
    Random random(seed);
    Graph graph{std::vector<std::vector<Edge>>(nodes), random.Chance(0.85) ? nodes - 1 : -1};
    for (int from = 0; from < nodes; ++from) {
      for (int count = random.Between(2, 4); count > 0; --count) {
        const int to = from + random.Between(cyclic ? -2 : 1, 4);
        if (to >= 0 && to < nodes)
          graph.edges[from].push_back({from, to, unit * random.Between(1, 20)});
      }
    }
    return graph;
  }

  // From each node to the goal, by Bellman and Ford's method.
  [[nodiscard]] std::vector<std::optional<Weight>> Distances() const {
    std::vector<std::optional<Weight>> distances(edges.size());
    if (goal >= 0) distances[goal] = 0;
    for (size_t round = 0; round < edges.size(); ++round) {
      for (const std::vector<Edge>& list : edges) {
        for (const auto [from, to, weight] : list) {
          const std::optional<Weight> onwards = distances[to];
          if (onwards)
            distances[from] =
                std::min(distances[from].value_or(*onwards + weight), *onwards + weight);
        }
      }
    }
    return distances;
  }

  // Nothing unless the edges lead from the start to the goal.
  [[nodiscard]] std::optional<Weight> LengthOf(const std::vector<Edge>& path, int start = 0) const {
    Weight length = 0;
    for (const Edge& edge : path) {
      if (std::ranges::count(edges[start], edge) == 0) return std::nullopt;
      length += edge.weight;
      start = edge.to;
    }
    return start == goal ? std::optional(length) : std::nullopt;
  }

  std::vector<std::vector<Edge>> edges;
  int goal;
};

// Has only what every search needs, and costs.
template <typename Weight>
struct Traveller {
  using Move = typename Graph<Weight>::Edge;

  void ForEachMove(auto visit) const {
    for (const Move& edge : graph->edges[node]) visit(edge);
  }
  void Apply(const Move& edge) { node = edge.to; }
  [[nodiscard]] Weight Cost(const Move& edge) const { return edge.weight; }
  [[nodiscard]] bool IsGoal() const { return node == graph->goal; }

  const Graph<Weight>* graph;
  int node = 0;
};

template <typename Weight, size_t kPadding = 1>
struct FullTraveller : Traveller<Weight> {
  void Undo(const typename Traveller<Weight>::Move& edge) { this->node = edge.from; }
  [[nodiscard]] uint64_t Hash() const { return this->node; }
  [[nodiscard]] int Key() const { return this->node; }

  std::array<char, kPadding> padding{};  // A large one is walked, not copied.
};

}  // namespace shunt::search
