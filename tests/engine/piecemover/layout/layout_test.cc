#include "engine/piecemover/grid/layout.h"

#include <atomic>

#include "engine/piecemover/generator.h"
#include "engine/piecemover/layout/in_place.h"
#include "engine/piecemover/layout/layout_search.h"
#include "engine/piecemover/layout/ribbon.h"
#include "engine/piecemover/verifier.h"
#include "gtest/gtest.h"
#include "tests/engine/piecemover/drawn_boards.h"

namespace shunt::piecemover {
namespace {

TEST(Layout, SparesACellExactlyWhenCountingGroupsAgrees) {
  for (uint64_t seed = 1; seed <= 20; ++seed) {
    const Board board =
        Generate({.size = 12, .density = 0.85, .colours = 1 + seed % 2}, seed).board;
    Layout layout(board);
    for (const Square piece : board.Pieces()) {
      Board without = board;
      without[piece] = kEmpty;
      const bool spare = CountGroups(without)[board[piece]] <= CountGroups(board)[board[piece]];
      const int cell = layout.lattice().CellOf(piece);
      ASSERT_EQ(layout.CanSpare(cell, 1000), spare) << seed;
      ASSERT_TRUE(spare || !(layout.CanSpare(cell, 0) || layout.CanSpare(cell, 5))) << seed;
    }
  }
}

TEST(Layout, EveryFirstLayoutAndDraftHasThePiecesAndIsConnected) {
  search::Random random(1);
  for (int trial = 0; trial < 120; ++trial) {
    const GeneratorOptions options{random.Between(3, 45), 0.02 + 0.6 * random.Unit(),
                                   trial % 3 == 0 ? 1 : random.Between(2, 9)};
    const Board board = Generate(options, trial).board;
    if (board.Pieces().empty()) continue;
    const RibbonShape shape{9 * random.Unit(), 3 * random.Unit(), random.Unit() / 2};
    const Board first = LayRibbon(board, Lattice(board.size).board(), shape, random);
    LayoutSearch layout_search(board, first, 3, 1);
    search::Budget budget;
    ASSERT_TRUE(layout_search.Match(budget));
    for (int change = 0; change < 3000; ++change)
      layout_search.TryChange(random, 2 * random.Unit());
    for (const Board& layout : {first, layout_search.layout().ToBoard()}) {
      ASSERT_EQ(layout.Counts(), board.Counts()) << trial;
      ASSERT_EQ(CheckConnected(layout), absl::OkStatus()) << trial;
    }
  }
}

TEST(Layout, OneInPlaceHasThePiecesAndIsConnected) {
  search::Random random(1);
  search::Budget budget;
  int laid = 0;
  for (int seed = 1; seed <= 100; ++seed) {
    const Board board = Drawn(random.Between(6, 30), 900, seed);
    const std::optional<Board> layout = LayInPlace(board, random, budget);
    if (!layout) continue;
    ++laid;
    ASSERT_EQ(layout->Counts(), board.Counts()) << seed;
    ASSERT_EQ(CheckConnected(*layout), absl::OkStatus()) << seed;
  }
  EXPECT_GT(laid, 50);
}

TEST(Layout, NoneIsLaidInPlaceOrMatchedOnceTheSearchIsCancelled) {
  const Board board = Scattered(20, 80, 2, 1);
  search::Random random(1);
  std::atomic<bool> cancelled = false;
  search::Budget budget({.cancelled = &cancelled});
  const Board layout = LayInPlace(board, random, budget).value();
  cancelled = true;
  EXPECT_EQ(LayInPlace(board, random, budget), std::nullopt);
  EXPECT_FALSE(LayoutSearch(board, layout, 3, 1).Match(budget));
}

}  // namespace
}  // namespace shunt::piecemover
