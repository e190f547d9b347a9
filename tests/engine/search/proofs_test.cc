// Whatever a search calls proved must agree with Bellman and Ford, on graphs with everything that
// could mislead it: free cycles, barred edges, no goal, wild guesses and hashes that collide.

#include <cmath>
#include <limits>
#include <stdexcept>
#include <vector>

#include "engine/search/beam.h"
#include "engine/search/ida_star.h"
#include "gmock/gmock.h"
#include "tests/engine/search/graphs.h"

namespace shunt::search {
namespace {

template <typename Weight>
struct Maze {
  Maze(int nodes, uint64_t seed, Weight unit) : open(Graph<Weight>::Made(nodes, true, seed, unit)) {
    Random random(seed);
    for (auto& edges : open.edges) {
      for (auto& edge : edges) edge.weight = random.Chance(0.3) ? 0 : edge.weight;
    }
    distances = open.Distances();
    with_barred = open;
    for (int node = 0; node < nodes; ++node) {
      with_barred.edges[node].push_back({node, nodes - 1, std::numeric_limits<Weight>::max()});
      // Some dead ends are known, and the other bounds are true but not consistent.
      const Weight unknown = random.Chance(0.2) ? std::numeric_limits<Weight>::max() : 0;
      bounds.push_back(distances[node] ? *distances[node] / 4 * random.Below(5) : unknown);
    }
  }

  Graph<Weight> open;
  Graph<Weight> with_barred;
  std::vector<std::optional<Weight>> distances;
  std::vector<Weight> bounds;
};

template <typename Weight>
struct Wanderer : Traveller<Weight> {
  using Move = typename Traveller<Weight>::Move;

  Wanderer(const Maze<Weight>& maze, int hashes)
      : Traveller<Weight>{&maze.with_barred}, maze(&maze), hashes(hashes) {}

  void Undo(const Move& edge) { this->node = edge.from; }
  [[nodiscard]] Weight Bound(const Move& edge) const { return maze->bounds[edge.to]; }
  [[nodiscard]] int Estimate() const { return static_cast<int>(Mix(this->node) % 1000); }
  [[nodiscard]] int Hash() const { return this->node % hashes; }

  const Maze<Weight>* maze;
  int hashes;
};

// It is too large to be kept in place, and cannot be assigned.
struct ComparedWanderer : Wanderer<int> {
  bool operator==(const ComparedWanderer& other) const { return node == other.node; }

  const std::array<char, 200> padding{};
};

template <typename Weight>
void ExpectTrue(const Maze<Weight>& maze, const auto& result) {
  const std::optional<Weight> truth = maze.distances[0];
  if (result.end == End::kNoAnswer) {
    EXPECT_EQ(truth, std::nullopt);
  }
  if (result.answer) {
    EXPECT_EQ(maze.open.LengthOf(*result.answer), result.value);
  }
  const auto best = static_cast<double>(truth.value_or(std::numeric_limits<Weight>::max()));
  if (result.end == End::kOptimal) {
    EXPECT_NEAR(result.value, best, 1e-9);
    EXPECT_EQ(result.bound, result.value);
  }
  if (result.end != End::kNoAnswer) {
    EXPECT_THAT(result.bound, testing::Optional(testing::Le(best + 1e-9)));
  }
}

template <typename Weight>
void ExpectProved(const Maze<Weight>& maze, const auto& result) {
  EXPECT_EQ(result.end, maze.distances[0] ? End::kOptimal : End::kNoAnswer);
  ExpectTrue(maze, result);
}

auto ByBeam(const auto& start, const BeamSettings& settings = {}) {
  Budget budget({.work = 1'000'000});
  return SolveByBeam(start, budget, settings);
}

auto ByIda(const auto& start, const IdaOptions& options = {}, int64_t work = kUnlimitedWork) {
  Budget budget({.work = work});
  return SolveByIda(start, budget, options);
}

TEST(Proofs, MayRestOnEqualityInPlaceOfAKey) {
  for (uint64_t seed = 1; seed <= 40; ++seed) {
    const Maze<int> maze(30, seed, 1);
    ExpectProved(maze, ByBeam(ComparedWanderer{{maze, 5}}));
    ExpectProved(maze, ByIda(ComparedWanderer{{maze, 5}}, {.table_bytes = 1 << 16}, 1'000'000));
  }
}

TEST(Proofs, NeverRestOnAHashAlone) {
  int misled = 0;
  for (uint64_t seed = 1; seed <= 40; ++seed) {
    const Maze<int> maze(30, seed, 1);
    Budget budget({.work = 3000});
    const auto result = SolveByBeam(Wanderer(maze, 7), budget);
    ExpectTrue(maze, result);
    if (result.end != End::kUnconfirmed) continue;
    // Without an answer, a trial that remembers nothing has followed.
    EXPECT_TRUE(!result.answer || result.statistics.work < 1000)
        << "a wider beam would find nothing more";
    misled += maze.distances[0] && result.value != maze.distances[0] ? 1 : 0;
  }
  EXPECT_GT(misled, 4);
}

// Ranks the dearer of two ways to a node first.
struct Spendthrift : FullTraveller<int> {
  [[nodiscard]] static int Rank(const Move& edge) { return -edge.weight; }
};

TEST(Proofs, NeverRestOnARank) {
  const Graph<int> graph{{{{0, 1, 9}, {0, 1, 2}}, {{1, 2, 1}}, {}}, 2};
  const auto result = ByBeam(Spendthrift{{{&graph}}});
  EXPECT_EQ(result.end, End::kUnconfirmed);
  // The way that gave way to the dearer one had cost 2 so far, and the optimum is 3.
  EXPECT_THAT(result.bound, testing::Optional(testing::AllOf(testing::Ge(2), testing::Le(3))));
}

struct Guesser : FullTraveller<int> {
  [[nodiscard]] int Estimate() const { return node == 1 ? std::numeric_limits<int>::max() : 0; }
};

TEST(Proofs, NeverRestOnAnEstimate) {
  const Graph<int> graph{{{{0, 2, 10}, {0, 1, 1}}, {{1, 2, 1}}, {}}, 2};
  Budget budget;
  EXPECT_EQ(SolveByBeam(Guesser{{{&graph}}}, budget).value, 2);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  EXPECT_EQ(SolveByIda(Guesser{{{&graph}}}, budget).value, 2);
#pragma GCC diagnostic pop
}

// A graph of one path, with these weights.
template <typename Weight>
void ExpectBothToRefuse(const std::vector<Weight>& weights, const std::string& cause) {
  Graph<Weight> graph{.goal = static_cast<int>(weights.size())};
  for (int node = 0; const Weight weight : weights) {
    graph.edges.push_back({{node, node + 1, weight}});
    ++node;
  }
  const FullTraveller<Weight> start{{&graph}};
  const auto throws = testing::ThrowsMessage<std::exception>(testing::HasSubstr(cause));
  EXPECT_THAT([&] { ByBeam(start); }, throws);
  EXPECT_THAT([&] { ByIda(start); }, throws);
}

TEST(Proofs, AreRefusedWhereTheArithmeticFails) {
  ExpectBothToRefuse<int64_t>({1, -1}, "negative Cost");
  ExpectBothToRefuse<int64_t>({std::numeric_limits<int64_t>::max() - 1, 1}, "overflows");
  ExpectBothToRefuse<int64_t>({int64_t{3} << 61, int64_t{3} << 61}, "overflows");
  ExpectBothToRefuse<uint64_t>({uint64_t{1} << 63}, "Cost returned a number too large");
  ExpectBothToRefuse<double>({1e308, 1e308}, "overflows");
  ExpectBothToRefuse<double>({1, std::nan("")}, "Cost returned NaN");
  ExpectBothToRefuse<double>({-HUGE_VAL}, "infinitely good");
}

struct Boaster : FullTraveller<int> {
  [[nodiscard]] int Bound() const { return node == boasts_at ? 50 : 0; }
  int boasts_at;
};

TEST(Proofs, AreRefusedIfTheAnswerIsBelowItsOwnBound) {
  const Graph<int> graph{{{{0, 1, 1}}, {{1, 2, 1}}, {}}, 2};
  const auto throws = testing::ThrowsMessage<std::logic_error>(testing::HasSubstr("Bound must"));
  for (const int node : {0, 1}) {
    const Boaster start{{{&graph}}, node};
    EXPECT_THAT([&] { ByBeam(start); }, throws);
    EXPECT_THAT([&] { ByIda(start); }, throws);
  }
  EXPECT_THAT([&] { ByIda(FullTraveller<int>{{&graph}}, {.min_cost = 3}); },
              testing::ThrowsMessage<std::logic_error>(testing::HasSubstr("min_cost")));
}

}  // namespace
}  // namespace shunt::search
