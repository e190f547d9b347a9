#include "engine/piecemover/network/network.h"

#include "engine/piecemover/anneal/traits.h"
#include "engine/piecemover/layout/in_place.h"
#include "engine/piecemover/layout/ribbon.h"
#include "engine/piecemover/network/lone_plan.h"
#include "engine/piecemover/network/track_search.h"
#include "engine/piecemover/verifier.h"
#include "gtest/gtest.h"
#include "tests/engine/piecemover/drawn_boards.h"

namespace shunt::piecemover {
namespace {

TEST(LonePlan, IsValidAndNoLongerThanItsTracksCost) {
  int exact = 0;
  for (uint64_t seed = 0; seed < 40; ++seed) {
    search::Random random(seed);
    const int size = random.Between(5, 24);
    Board board = seed % 2 == 0 ? Scattered(size, random.Between(2, size * size / 3), 1, seed)
                                : Drawn(size, 60, seed);
    for (Colour& colour : board.colours) colour = colour == kEmpty ? kEmpty : 1;
    const Lattice lattice(size);
    FlowSolver solver(lattice, 64);
    search::Budget budget;
    TrackSearch search(Tracks(board, LayInPlace(board, random, budget).value(), 1), 3);
    ASSERT_TRUE(search.Resume(solver, Traffic(lattice.cells())));
    for (int change = 0; change < 3000; ++change) search.TryChange(random, change < 500 ? 2 : 0);
    const Plan plan = LonePlan(board, solver.CheapestTraffic());
    ASSERT_EQ(Verify(board, plan), absl::OkStatus()) << seed;
    // A dead end that no piece enters is paid for until it is trimmed.
    ASSERT_LE(std::ssize(plan), search.cost()) << seed;
    exact += std::ssize(plan) == search.cost() ? 1 : 0;
  }
  EXPECT_GE(exact, 20);
}

TEST(Network, SendsEachPieceToACellOfItsOwnInAFinishedLayout) {
  for (uint64_t seed = 0; seed < 12; ++seed) {
    search::Random random(seed);
    const Board board = Scattered(20, random.Between(3, 110), 2 + static_cast<int>(seed % 2), seed);
    const Traits traits(board);
    const Board ribbon = LayRibbon(board, traits.extent, {1.5, 2, 0.15}, random);
    search::Budget budget({.work = 1000});
    const std::optional<Network> network =
        AnnealNetwork(board, ribbon, {{1, 0.2}, traits.spacing, 0.005}, random, budget);
    ASSERT_TRUE(network) << seed;
    const Board layout = LayoutOf(network.value_or(Network()), board.size);
    EXPECT_NE(layout, ribbon);
    EXPECT_EQ(CheckConnected(layout), absl::OkStatus());
    EXPECT_EQ(layout.Counts(), board.Counts());
    Board starts = Board::Empty(board.size);
    Board ends = starts;
    for (const Journey& journey : JourneysOf(network.value_or(Network()), board))
      starts[journey.from] = ends[journey.to] = journey.colour;
    EXPECT_EQ(starts, board);
    EXPECT_EQ(ends, layout);
  }
}

}  // namespace
}  // namespace shunt::piecemover
