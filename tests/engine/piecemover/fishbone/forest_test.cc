#include "engine/piecemover/fishbone/forest.h"

#include <array>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "engine/piecemover/anneal/fishbone_start.h"
#include "engine/piecemover/anneal/tuning.h"
#include "engine/piecemover/fishbone/forest_search.h"
#include "engine/piecemover/fishbone/walks.h"
#include "engine/piecemover/gather/gather.h"
#include "engine/piecemover/timetable/dispatcher.h"
#include "engine/piecemover/verifier.h"
#include "gtest/gtest.h"
#include "io/piecemover/board_file.h"
#include "tests/engine/piecemover/drawn_boards.h"
#include "tests/support/puzzles.h"

namespace shunt::piecemover {
namespace {

struct Use {
  int pieces = 0;
  int joining = 0;  // They start on the link or turn into it.
};

int PriceOfLink(const Forest& forest, Link link, Use use, bool starts_empty) {
  // Pieces that come straight and then turn away shove as many of those that join.
  const int arriving = PiecesIn(forest.Arriving(link.cell, link.way) & forest.Passing(link.cell));
  const int unshoved = use.joining - (arriving - (use.pieces - use.joining));
  const int toll = unshoved > 0 && arriving > 0 && starts_empty ? Forest::kJunctionToll : 0;
  return toll +
         Forest::kMove * (std::max(unshoved, 1) + std::max(use.pieces - Forest::kCapacity, 0));
}

// The slow twin of Forest::cost(). It follows each piece to its spine, and counts what they do.
// Nothing if one never arrives, or if a link's load is not that of the pieces which take it.
std::optional<int> PriceByWalking(const Forest& forest, const Board& board, const Board& spines) {
  const Lattice lattice(board.size);
  std::map<std::pair<int, int>, Use> uses;
  std::set<std::pair<int, int>> entries;
  for (const Square piece : board.Pieces()) {
    int heading = -1;
    int cell = lattice.CellOf(piece);
    for (int steps = 0; spines[lattice.SquareOf(cell)] != board[piece]; ++steps) {
      if (steps > lattice.cells() || (forest.Leaving(cell) & OnlyColour(board[piece])) == 0)
        return std::nullopt;
      const int way = forest.WayOf(cell, OnlyColour(board[piece]));
      ++uses[{cell, way}].pieces;
      uses[{cell, way}].joining += std::exchange(heading, way) != way ? 1 : 0;
      cell += lattice.offsets()[way];
    }
    if (heading >= 0) entries.emplace(cell, heading);
  }
  int price = -Forest::kEntryDiscount * static_cast<int>(entries.size());
  for (int cell = 0; cell < lattice.cells(); ++cell) {
    for (int way = 0; way < 4; ++way) {
      const auto found = uses.find({cell, way});
      const Use use = found == uses.end() ? Use() : found->second;
      if (use.pieces != PiecesIn(forest.Leaving(cell, way))) return std::nullopt;
      if (use.pieces == 0) continue;
      price += PriceOfLink(forest, {cell, way}, use, board[lattice.SquareOf(cell)] == kEmpty);
    }
  }
  return price;
}

// A board of any kind, with spines for it if they fit.
std::pair<Board, std::optional<Strands>> BoardWithSpines(uint64_t seed, search::Random& random) {
  const int size = random.Between(6, 26);
  const int pieces = random.Between(4, size * size / 4);
  Board board = seed % 3 == 0 ? Drawn(size, pieces, seed)
                              : Scattered(size, pieces, random.Between(1, 4), seed);
  const RibbonShape shape{1.0 + random.Below(2), 1 + 2 * random.Unit(), 0.3 * random.Unit()};
  std::optional<Strands> spines = LayStrands(board, Lattice(size).board(), shape, random);
  return {std::move(board), std::move(spines)};
}

TEST(Forest, PricesAMixedTrainAsTheMovesThatItTakes) {
  const Board board = test::PieceMoverOf("5\n00000\n00000\n21000\n00000\n00000\n");
  const Board spines = test::PieceMoverOf("5\n00000\n00000\n00012\n00000\n00000\n");
  EXPECT_EQ(Forest(board, spines).cost(), 4 * Forest::kMove - 2 * Forest::kEntryDiscount);
}

TEST(Forest, EveryChangeKeepsItsAllowanceAndThePriceOfWalkingEachPiece) {
  search::Random random(1);
  int cheaper = 0;
  for (uint64_t seed = 1; seed <= 40; ++seed) {
    const auto [board, spines] = BoardWithSpines(seed, random);
    if (!spines) continue;
    SCOPED_TRACE(FormatBoard(board));
    Forest forest(board, spines->layout);
    ForestSearch forest_search(forest, 3);
    const int first_cost = forest.cost();
    for (int change = 0; change < 4000; ++change) {
      const int allowance = change < 2000 ? random.Below(6) : 0;
      const int most = forest.cost() + allowance * Forest::kMove;
      forest_search.TryChange(random, allowance);
      ASSERT_LE(forest.cost(), most);
      if (change % 250 == 0) {
        ASSERT_EQ(forest.cost(), PriceByWalking(forest, board, spines->layout));
      }
    }
    cheaper += forest.cost() < first_cost ? 1 : 0;
  }
  EXPECT_GT(cheaper, 20);
}

TEST(Forest, IsLeftAloneIfEveryPieceIsOnItsSpine) {
  const Board board = test::PieceMoverOf("3\n110\n220\n000\n");
  Forest forest(board, board);
  search::Random random(1);
  ForestSearch(forest, 1).TryChange(random, 10);
  EXPECT_EQ(forest.cost(), 0);
}

TEST(Walks, ThroughAnyForestAreAnAnswerInWhichNoPiecePushesAnother) {
  search::Random random(2);
  int answers = 0;
  for (uint64_t seed = 1; seed <= 150; ++seed) {
    auto [board, spines] = BoardWithSpines(seed, random);
    if (!spines) continue;
    SCOPED_TRACE(FormatBoard(board));
    Forest forest(board, spines->layout);
    ForestSearch forest_search(forest, 3);
    for (int left = random.Below(3000); left > 0; --left) forest_search.TryChange(random, left % 3);
    const std::optional<Plan> walks = WalksThrough(forest, board, *spines, search::Budget());
    if (!walks) continue;
    ++answers;
    for (const Push push : *walks) {
      ASSERT_EQ(board[push.from.Towards(push.direction)], kEmpty);
      ASSERT_EQ(Play(push, board), absl::OkStatus());
    }
    ASSERT_EQ(CheckConnected(board), absl::OkStatus());
  }
  EXPECT_GT(answers, 80);
}

TEST(Fishbone, ItsFirstTimetableIsAlreadyShorterThanTheConveyors) {
  for (uint64_t seed = 1; seed <= 3; ++seed) {
    const Board board = Scattered(60, 400, 2 + static_cast<int>(seed % 3), seed);
    search::Random random(seed);
    search::Budget budget({.work = 40'000});
    const Solution solution =
        ConstructFishbone(board, FishboneTuningFor(Traits(board)).construction, random, budget,
                          budget)
            .value();
    const Plan plan = Dispatcher::Pushes(solution.timetable);
    ASSERT_EQ(Verify(board, plan), absl::OkStatus());
    EXPECT_EQ(Played(plan, board), solution.layout.ToBoard());
    EXPECT_LT(plan.size(), Gather(board, search::Budget()).value().size());
  }
}

}  // namespace
}  // namespace shunt::piecemover
