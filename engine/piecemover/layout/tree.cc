#include "engine/piecemover/layout/tree.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>
#include <utility>
#include <vector>

namespace shunt::piecemover {
namespace {

using Entry = std::pair<double, int>;  // A key and a cell.
using Queue = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;

constexpr int kRoot = -1;

class Tree {
 public:
  Tree(const Board& board, search::Random& random)
      : board_(board),
        random_(random),
        cells_(Board::Empty(board.size)),
        nodes_(board.colours.size()) {}

  // Joins the nearest piece by a shortest path, again and again (Takahashi and Matsuyama, 1980).
  void Grow(Square root) {
    Reach(CellOf(root), kRoot, 0);
    while (!queue_.empty()) {
      const auto [distance, cell] = queue_.top();
      queue_.pop();
      if (distance > nodes_[cell].distance) continue;
      if (board_.colours[cell] != kEmpty && cells_.colours[cell] == kEmpty) {
        Join(cell);
      } else {
        Spread(cell);
      }
    }
  }

  Board Trim() && {
    const auto offer = [this](int leaf) {
      queue_.emplace(nodes_[leaf].load + random_.Unit(), leaf);
    };
    for (const Square square : cells_.Pieces()) {
      if (nodes_[CellOf(square)].children == 0) offer(CellOf(square));
    }
    for (int spare = board_.Counts()[kEmpty] - cells_.Counts()[kEmpty]; spare > 0; --spare) {
      const int leaf = queue_.top().second;
      queue_.pop();
      cells_.colours[leaf] = kEmpty;
      Node& parent = nodes_[nodes_[leaf].parent];
      parent.load += nodes_[leaf].load;
      if (--parent.children == 0) offer(nodes_[leaf].parent);
    }
    return std::move(cells_);
  }

 private:
  struct Node {
    double distance = std::numeric_limits<double>::infinity();  // From the tree.
    int parent = kRoot;
    int children = 0;
    int load = 0;  // The pieces that start on it, or on what has been trimmed beyond it.
  };

  [[nodiscard]] int CellOf(Square square) const { return square.row * board_.size + square.column; }

  void Reach(int cell, int parent, double distance) {
    nodes_[cell].parent = parent;
    queue_.emplace(nodes_[cell].distance = distance, cell);
  }

  void Join(int piece) {
    nodes_[piece].load = 1;
    for (int cell = piece; cell != kRoot && cells_.colours[cell] == kEmpty;
         cell = nodes_[cell].parent) {
      cells_.colours[cell] = board_.colours[piece];
      if (nodes_[cell].parent != kRoot) ++nodes_[nodes_[cell].parent].children;
      Reach(cell, nodes_[cell].parent, 0);
    }
  }

  // Of two equal paths the straighter wins, since trains pay for turning.
  void Spread(int cell) {
    constexpr double kTurn = 0.1;
    constexpr double kNoise = 0.02;
    for (const Direction direction : kDirections) {
      const Square next = Square::At(cell / board_.size, cell % board_.size).Towards(direction);
      if (!board_.Contains(next) || cells_[next] != kEmpty) continue;
      const bool straight = nodes_[cell].parent == 2 * cell - CellOf(next);
      const double distance =
          nodes_[cell].distance + 1 + (straight ? 0 : kTurn) + kNoise * random_.Unit();
      if (distance < nodes_[CellOf(next)].distance) Reach(CellOf(next), cell, distance);
    }
  }

  const Board& board_;
  search::Random& random_;
  Board cells_;
  std::vector<Node> nodes_;
  Queue queue_;
};

}  // namespace

Board LayTree(const Board& board, search::Random& random) {
  const Square middle = Square::At(board.size / 2, board.size / 2);
  Tree tree(board, random);
  tree.Grow(
      std::ranges::min(board.Pieces(), {}, [&](Square piece) { return Distance(piece, middle); }));
  return std::move(tree).Trim();
}

}  // namespace shunt::piecemover
