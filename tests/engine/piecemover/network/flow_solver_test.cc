#include "engine/piecemover/network/flow_solver.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "engine/piecemover/layout/in_place.h"
#include "engine/piecemover/network/track_search.h"
#include "gtest/gtest.h"
#include "tests/engine/piecemover/drawn_boards.h"

namespace shunt::piecemover {
namespace {

// The slow twin: prices every core that the tree has.
class EveryCore {
 public:
  EveryCore(const Tracks& tracks, const Traffic& others) : tracks_(tracks), others_(others) {
    cells_.push_back({tracks.anchor(), -1, 0});
    for (int next = 0; next < std::ssize(cells_); ++next) {
      const Node node = cells_[next];
      for (int way = 0; way < 4; ++way) {
        if (tracks.IsLinked(node.cell, way) && (next == 0 || way != node.way_up))
          cells_.push_back({tracks.Next(node.cell, way), next, Reverse(way)});
      }
    }
  }

  [[nodiscard]] size_t size() const { return cells_.size(); }

  [[nodiscard]] int Cheapest() const {
    int least = FlowSolver::kNever;
    for (unsigned core = 0; core < 1U << cells_.size(); ++core) {
      if (std::popcount(core) == tracks_.pieces() && IsAllowed(core))
        least = std::min(least, CostOf(TrafficTo(core)));
    }
    return least;
  }

  [[nodiscard]] int CostOf(const Traffic& traffic) const {
    int cost = 0;
    for (const Node& node : cells_) {
      int fills = 0;
      for (int way = 0; way < 4; ++way) {
        const int departures = traffic[node.cell].departures[way];
        const int arrivals = traffic[tracks_.Next(node.cell, Reverse(way))].departures[way];
        fills += std::max(arrivals - departures, 0);
        cost -= departures > 0 && others_[node.cell].departures[way] > 0 ? 1 : 0;
      }
      cost += std::max(fills, tracks_.HasPiece(node.cell) ? 0 : 1);
    }
    return cost;
  }

 private:
  struct Node {
    int cell;
    int parent;
    int way_up;
  };

  [[nodiscard]] bool IsAllowed(unsigned core) const {
    int tops = 0;
    for (size_t index = 0; index < cells_.size(); ++index) {
      if ((core >> index & 1) == 0) continue;
      if (others_[cells_[index].cell].ends) return false;
      tops += index == 0 || (core >> cells_[index].parent & 1) == 0 ? 1 : 0;
    }
    return tops == 1;
  }

  [[nodiscard]] Traffic TrafficTo(unsigned core) const {
    Traffic traffic(others_.size());
    std::vector<int> surplus(cells_.size());
    for (size_t index = cells_.size() - 1; index > 0; --index) {
      const auto [cell, parent, way_up] = cells_[index];
      surplus[index] += (tracks_.HasPiece(cell) ? 1 : 0) - static_cast<int>(core >> index & 1);
      surplus[parent] += surplus[index];
      const auto flow = static_cast<int16_t>(std::abs(surplus[index]));
      (surplus[index] > 0 ? traffic[cell].departures[way_up]
                          : traffic[cells_[parent].cell].departures[Reverse(way_up)]) = flow;
    }
    return traffic;
  }

  const Tracks& tracks_;
  const Traffic& others_;
  std::vector<Node> cells_;
};

// Traffic at random, which leaves the layout free.
Traffic OthersBeside(const Board& layout, search::Random& random) {
  const Lattice lattice(layout.size);
  Traffic others(lattice.cells());
  lattice.ForEachCell(lattice.board(), [&](int cell) {
    others[cell].ends = layout[lattice.SquareOf(cell)] == kEmpty && random.Chance(0.3);
    for (int16_t& departures : others[cell].departures) departures = random.Chance(0.2) ? 1 : 0;
  });
  return others;
}

TEST(FlowSolver, FindsTheCheapestOfAllCoresAfterEachEdit) {
  constexpr size_t kMostCells = 15;
  int compared = 0;
  for (uint64_t seed = 0; seed < 60; ++seed) {
    search::Random random(seed);
    const Board board = Scattered(6, random.Between(1, 7), 1, seed);
    search::Budget budget;
    const Board layout = LayInPlace(board, random, budget).value();
    const Lattice lattice(board.size);
    const Traffic others = seed % 2 == 0 ? Traffic(lattice.cells()) : OthersBeside(layout, random);
    FlowSolver solver(lattice, 8);
    TrackSearch search(Tracks(board, layout, 1), 3);
    ASSERT_TRUE(search.Resume(solver, others));
    for (int change = 0; change < 40; ++change) {
      search.TryChange(random, change % 3);
      const EveryCore twin(search.tracks(), others);
      ASSERT_EQ(twin.CostOf(solver.CheapestTraffic()), search.cost()) << seed;
      if (twin.size() > kMostCells) continue;
      ASSERT_EQ(twin.Cheapest(), search.cost()) << seed;
      ++compared;
    }
  }
  EXPECT_GT(compared, 1000);
}

TEST(FlowSolver, FindsNoCoreIfMoreMustFlowThanItsTablesHold) {
  Board board = Board::Empty(30);
  for (int column = 0; column < 30; ++column) {
    if (column < 10 || column >= 20) board[Square::At(0, column)] = 1;
  }
  Board layout = Board::Empty(30);
  for (int column = 0; column < 20; ++column) layout[Square::At(0, column)] = 1;
  const Lattice lattice(30);
  Traffic others(lattice.cells());
  others[lattice.CellOf(Square::At(0, 20))].ends = true;
  for (int column = 21; column < 30; ++column)
    others[lattice.CellOf(Square::At(0, column))].departures[IndexOf(Direction::kWest)] = 1;
  const Tracks tracks(board, layout, 1);
  EXPECT_EQ(FlowSolver(lattice, 8).Solve(tracks, others, tracks.anchor()), FlowSolver::kNever);
  EXPECT_EQ(FlowSolver(lattice, 16).Solve(tracks, others, tracks.anchor()), 10 - 9);
}

}  // namespace
}  // namespace shunt::piecemover
