#include "engine/piecemover/pushes/position.h"

#include <algorithm>
#include <array>
#include <limits>
#include <span>
#include <tuple>
#include <utility>

#include "engine/search/random.h"

namespace shunt::piecemover {
namespace {

using Kin = std::span<const Piece>;  // The pieces of one colour.

constexpr int kFar = std::numeric_limits<int>::max() / 2;

// Prim's and Dijkstra's algorithms in one: settles the pieces nearest first, starting with `first`.
// `link` gives the distance of a piece by way of one that is settled at a given distance.
std::array<int, Position::kMaxPieces> Settle(Kin pieces, size_t first, auto link) {
  std::array<int, Position::kMaxPieces> distances{};
  distances.fill(kFar);
  distances[first] = 0;
  uint64_t settled = 0;
  for (size_t from = first; from != pieces.size();) {
    settled |= uint64_t{1} << from;
    size_t nearest = pieces.size();
    for (size_t to = 0; to < pieces.size(); ++to) {
      if ((settled >> to & 1) != 0) continue;
      const int steps = Distance(pieces[from].square, pieces[to].square);
      distances[to] = std::min(distances[to], link(distances[from], steps));
      if (nearest == pieces.size() || distances[to] < distances[nearest]) nearest = to;
    }
    from = nearest;
  }
  return distances;
}

void ForEachColour(Kin pieces, auto visit) {
  for (auto first = pieces.begin(); first != pieces.end();) {
    const auto last = std::ranges::upper_bound(pieces, first->colour, {}, &Piece::colour);
    visit(Kin(std::exchange(first, last), last));
  }
}

// The width and height of a connected group add up to at most its size plus one, and a move takes
// at most one off that sum.
int ExcessSpan(Kin group) {
  const auto [left, right] =
      std::ranges::minmax(group, {}, [](const Piece& piece) { return piece.square.column; });
  return group.back().square.row - group.front().square.row + right.square.column -
         left.square.column + 1 - static_cast<int>(group.size());
}

}  // namespace

Position::Position(const Board& board) : size_(board.size) {
  for (const Square square : board.Pieces()) pieces_.push_back({square, board[square]});
  std::ranges::stable_sort(pieces_, {}, &Piece::colour);
}

uint8_t Position::RunOf(Push push) const {
  for (uint8_t run = 1;; ++run) {
    const Square ahead = push.from.Towards(push.direction, run);
    if (std::min(ahead.row, ahead.column) < 0 || std::max(ahead.row, ahead.column) >= size_)
      return 0;
    if (std::ranges::find(pieces_, ahead, &Piece::square) == pieces_.end()) return run;
  }
}

void Position::Apply(const Move& move) {
  const auto [tail, direction] = move.push;
  const Square head = tail.Towards(direction, move.run - 1);
  for (Piece& piece : pieces_) {
    if (Distance(tail, piece.square) + Distance(piece.square, head) == move.run - 1) {
      piece.square = piece.square.Towards(direction);
    }
  }
  std::ranges::sort(pieces_, {}, [](const Piece& piece) {
    return std::tuple(piece.colour, piece.square.row, piece.square.column);
  });
}

void Position::Undo(const Move& move) {
  const auto [tail, direction] = move.push;
  Apply({{tail.Towards(direction, move.run), Opposite(direction)}, move.run});
}

uint64_t Position::Hash() const {
  uint64_t hash = 0;
  for (const Piece& piece : pieces_) {
    hash = search::Mix(hash + 1) ^ (piece.square.row * kMaxSize + piece.square.column);
  }
  return hash;
}

// A colour's pieces are joined in the end through cells that some piece has stood on, and a move
// adds at most one such cell.
int Position::CellsToBridge(const Piece& from) const {
  const auto cells = Settle(pieces_, &from - pieces_.data(),
                            [](int so_far, int steps) { return so_far + steps - 1; });
  int most = 0;
  for (size_t index = 0; index < pieces_.size(); ++index) {
    if (pieces_[index].colour == from.colour) most = std::max(most, cells[index]);
  }
  return most;
}

int Position::LeastMoves() const {
  int bound = 0;
  ForEachColour(pieces_, [&](Kin group) {
    bound = std::max({bound, ExcessSpan(group), CellsToBridge(group.front())});
  });
  return bound > 0 || IsGoal() ? bound : 1;
}

int Position::Gaps() const {
  int half_cells = 0;
  ForEachColour(pieces_, [&](Kin group) {
    const auto links = Settle(group, 0, [](int /*so_far*/, int steps) { return steps; });
    for (size_t index = 1; index < group.size(); ++index) {
      if (links[index] > 1) half_cells += 2 * links[index] - 1;
    }
  });
  return half_cells;
}

absl::InlinedVector<Position::Move, 64> BoundedPosition::UsefulMoves() {
  ascent_.Load(Key());
  const int spare =
      moves_left_ - ascent_.Run(Key().size() / 2, 1, [](int /*cells*/) { return true; });
  absl::InlinedVector<Move, 64> moves;
  if (spare < 0) return moves;
  Position::ForEachMove([&](const Move& move) {
    if (spare > 0 || ascent_.Counts(move.push.from.Towards(move.push.direction, move.run)))
      moves.push_back(move);
  });
  return moves;
}

}  // namespace shunt::piecemover
