// The walks are planned from the last to the first, since the last pieces can simply stop on the
// links that lead to their spine, as its *teeth*. The earlier ones fill the spines, and any that
// are left over lie beside them.
//
// Invariant: no walk passes the start of a later one, or ends where a later one of another colour
// passes. It may pass the end of an earlier walk of its own colour: the piece there goes on for it.

#include "engine/piecemover/fishbone/walks.h"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "engine/piecemover/grid/layout.h"
#include "engine/piecemover/grid/shortest_paths.h"

namespace shunt::piecemover {
namespace {

using Path = std::vector<int>;

class Planner {
 public:
  Planner(const Forest& forest, const Board& board, const Strands& spines)
      : forest_(forest),
        lattice_(forest.lattice()),
        spines_(spines),
        layout_(spines.layout),
        cells_(lattice_.cells()),
        paths_(lattice_.cells()) {
    for (const std::vector<Square>& spine : spines.squares) {
      for (int place = 0; const Square square : spine)
        cells_[lattice_.CellOf(square)].place = place++;
    }
    for (const Square square : board.Pieces()) {
      Walker& piece = pieces_.emplace_back(Walker{board[square], {lattice_.CellOf(square)}});
      for (int cell = piece.path.back(); layout_[cell] != piece.colour;) {
        piece.crossings += layout_[cell] != kEmpty ? 1 : 0;
        cell = forest.Next(cell, forest.WayOf(cell, OnlyColour(piece.colour)));
        piece.path.push_back(cell);
        ++cells_[cell].unplanned;
      }
    }
    std::ranges::stable_sort(pieces_, std::greater(),
                             [](const Walker& piece) { return piece.path.size(); });
  }

  // The first spine that a trunk meets gets the rear of its train, and so on.
  void PlanTeeth() {
    ShareOutSpines();
    for (int crossings = 0; crossings < kForestColours; ++crossings) {
      for (Walker& piece : pieces_) {
        if (piece.crossings == crossings && IsFreeToGo(piece)) TryAsTooth(piece);
      }
    }
  }

  // Pieces that stand in each other's way are left to the last round, and must go round each other.
  bool PlanTheRest(const search::Budget& budget) {
    constexpr int kRounds = 4;
    ShareOutSpines();
    for (int round = 1; round <= kRounds; ++round) {
      for (Walker& piece : pieces_) {
        if (piece.is_planned || (round < kRounds && !IsFreeToGo(piece))) continue;
        Path path;
        if (piece.goal != kNone && MayEndOn(piece.goal, piece.colour))
          path = CheapestWalk(piece, [&](int cell) { return cell == piece.goal; });
        if (path.empty())
          path = CheapestWalk(piece, [&](int cell) { return MayExtendTo(cell, piece.colour); });
        if (path.empty() || budget.seconds_left() <= 0) return false;
        Commit(piece, path);
      }
    }
    return true;
  }

  // A cell of a spine is still empty if another colour was the last to pass it. Then the nearest
  // piece that can be spared is sent there.
  std::optional<Plan> Play(Board board) {
    Plan plan;
    for (; !walks_.empty(); walks_.pop_back()) Walk(walks_.back(), board, plan);
    for (const Square square : spines_.layout.Pieces()) {
      if (board[square] != kEmpty) continue;
      const Path path = WayFromSpare(lattice_.CellOf(square));
      if (path.empty()) return std::nullopt;
      Walk(path, board, plan);
      layout_.Set(path.front(), kEmpty);
    }
    return plan;
  }

 private:
  static constexpr int kNone = -1;

  struct Walker {
    Colour colour;
    Path path;          // Through the forest, to its entry.
    int crossings = 0;  // Of other colours' spines.
    int goal = kNone;   // The cell of its spine that it is to fill.
    bool is_planned = false;
  };
  struct Cell {
    int place = kNone;      // Along a spine.
    int unplanned = 0;      // The pieces still to be planned whose paths come by.
    unsigned colours = 0;   // A bit for each that passes later.
    int next_from = kNone;  // The cell from which the next piece comes.
    bool is_start = false;
    bool is_end = false;
  };

  [[nodiscard]] bool IsFreeToGo(const Walker& piece) const {
    return cells_[piece.path.front()].unplanned == 0;
  }
  [[nodiscard]] bool MayEndOn(int cell, Colour colour) const {
    const Cell& here = cells_[cell];
    return !here.is_end && !here.is_start && (here.colours & ~(1U << colour)) == 0;
  }
  [[nodiscard]] bool MayExtendTo(int cell, Colour colour) const {
    return layout_[cell] == kEmpty && layout_.SidesOn(cell, colour) > 0 && MayEndOn(cell, colour);
  }

  // Gives each open cell of a spine to a piece that enters near it, and goes early if it can.
  void ShareOutSpines() {
    std::vector<bool> is_given(cells_.size());
    for (Walker& piece : pieces_) piece.goal = kNone;
    for (int distance = 0; distance < 2 * lattice_.size(); ++distance) {
      for (size_t left = pieces_.size(); left > 0; --left) {
        Walker& piece = pieces_[left - 1];
        const std::vector<Square>& spine = spines_.squares[piece.colour];
        for (const int along : {-distance, distance}) {
          const size_t place = cells_[piece.path.back()].place + along;
          if (piece.is_planned || piece.goal != kNone || place >= spine.size()) continue;
          const int cell = lattice_.CellOf(spine[place]);
          if (is_given[cell] || !MayEndOn(cell, piece.colour)) continue;
          is_given[cell] = true;
          piece.goal = cell;
        }
      }
    }
  }

  // The piece ends on its entry, or else just short of its colour's cells there, or just past them.
  void TryAsTooth(Walker& piece) {
    Path path = piece.path;
    if (std::ranges::any_of(path, [this](int cell) { return cells_[cell].is_start; })) return;
    if (MayEndOn(path.back(), piece.colour)) return Commit(piece, path);
    if (piece.goal != kNone || path.size() == 1) return;
    while (path.size() > 1 && layout_[path.back()] == piece.colour) path.pop_back();
    if (!MayExtendTo(path.back(), piece.colour)) {
      path = piece.path;
      const int offset = path.back() - path[path.size() - 2];
      while (layout_[path.back()] == piece.colour && !cells_[path.back()].is_start)
        path.push_back(path.back() + offset);
    }
    if (MayExtendTo(path.back(), piece.colour)) Commit(piece, path);
  }

  // Empty if there is no way.
  Path CheapestWalk(const Walker& piece, auto is_end) {
    paths_.Clear();
    paths_.Reach(piece.path.front(), ShortestPaths::kNoParent, 0);
    while (const std::optional<int> cell = paths_.TakeNearest()) {
      if (is_end(*cell)) {
        const Path back = paths_.PathFrom(*cell);
        return {back.rbegin(), back.rend()};
      }
      for (int way = 0; way < 4; ++way) {
        const int next = forest_.Next(*cell, way);
        if (forest_.IsOnBoard(next) && !cells_[next].is_start)
          paths_.Offer(next, *cell, CostOfStep({*cell, way}, piece.colour));
      }
    }
    return {};
  }

  // The forest's links are paid for. A step is nearly free if the next piece shoves it, or is
  // likely to.
  [[nodiscard]] double CostOfStep(Link link, Colour colour) const {
    if ((forest_.Leaving(link.cell, link.way) & OnlyColour(colour)) != 0) return 0;
    if (cells_[link.cell].next_from == forest_.Next(link.cell, Reverse(link.way))) return 0.125;
    const bool within_colour =
        layout_[link.cell] == colour && layout_[forest_.Next(link.cell, link.way)] == colour;
    return within_colour ? 0.25 : 1;
  }

  void Commit(Walker& piece, const Path& path) {
    piece.is_planned = true;
    for (const int cell : std::span(piece.path).subspan(1)) --cells_[cell].unplanned;
    for (int from = kNone; const int cell : path) {
      cells_[cell].colours |= 1U << piece.colour;
      cells_[cell].next_from = std::exchange(from, cell);
    }
    cells_[path.front()].is_start = cells_[path.back()].is_end = true;
    layout_.Set(path.back(), piece.colour);
    walks_.push_back(path);
  }

  Path WayFromSpare(int hole) {
    paths_.Clear();
    paths_.Reach(hole, ShortestPaths::kNoParent, 0);
    while (const std::optional<int> cell = paths_.TakeNearest()) {
      if (cells_[*cell].place == kNone && layout_.CanSpare(*cell, 0)) return paths_.PathFrom(*cell);
      for (const int offset : lattice_.offsets()) {
        if (layout_[*cell + offset] == layout_[hole]) paths_.Offer(*cell + offset, *cell, 1);
      }
    }
    return {};
  }

  // From the front, each piece on the path walks to where the one ahead of it stood.
  void Walk(const Path& path, Board& board, Plan& plan) const {
    for (size_t from = path.size() - 1, to = from; from-- > 0;) {
      if (board[lattice_.SquareOf(path[from])] == kEmpty) continue;
      for (size_t at = from; at < to; ++at)
        plan.push_back(lattice_.PushBetween(path[at], path[at + 1]));
      std::swap(board[lattice_.SquareOf(path[from])], board[lattice_.SquareOf(path[to])]);
      to = from;
    }
  }

  const Forest& forest_;
  Lattice lattice_;
  const Strands& spines_;
  Layout layout_;  // The spines, and the ends of the walks so far.
  std::vector<Cell> cells_;
  std::vector<Walker> pieces_;  // Those with the longest paths first.
  std::vector<Path> walks_;     // From the last.
  ShortestPaths paths_;
};

}  // namespace

std::optional<Plan> WalksThrough(const Forest& forest, const Board& board, const Strands& spines,
                                 const search::Budget& budget) {
  Planner planner(forest, board, spines);
  planner.PlanTeeth();
  return planner.PlanTheRest(budget) ? planner.Play(board) : std::nullopt;
}

}  // namespace shunt::piecemover
