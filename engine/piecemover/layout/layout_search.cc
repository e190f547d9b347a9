#include "engine/piecemover/layout/layout_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/piecemover/grid/outwards.h"

namespace shunt::piecemover {

LayoutSearch::LayoutSearch(const Board& board, const Board& layout, double spacing, double exponent)
    : layout_(layout), owners_(layout_.lattice().cells()), squares_(layout_.lattice().cells()) {
  for (size_t distance = 0; distance < costs_.size(); ++distance) {
    costs_[distance] =
        static_cast<float>(std::pow(static_cast<double>(distance) / spacing, exponent) / exponent);
  }
  for (int cell = 0; cell < layout_.lattice().cells(); ++cell)
    squares_[cell] = layout_.lattice().SquareOf(cell);
  for (const Square square : board.Pieces()) pieces_.push_back({square, 0, board[square]});
  search::Random(1).Shuffle(pieces_);
  FindNeighbours(board);
}

bool LayoutSearch::Match(search::Budget& budget) {
  Board unclaimed = layout_.ToBoard();
  const auto claim = [&](Piece& piece, Square square) {
    if (unclaimed[square] != piece.colour) return false;
    unclaimed[square] = kEmpty;
    Send(piece, layout_.lattice().CellOf(square));
    return true;
  };
  std::vector<Piece*> movers;
  for (Piece& piece : pieces_) {
    if (!claim(piece, piece.from)) movers.push_back(&piece);
  }
  for (Piece* piece : movers) {
    if (budget.Interrupted()) return false;
    SearchOutwards(unclaimed, piece->from, [&](Square square) { return claim(*piece, square); });
  }
  return true;
}

void LayoutSearch::FindNeighbours(const Board& board) {
  for (Piece& piece : pieces_) Send(piece, layout_.lattice().CellOf(piece.from));
  for (Piece& piece : pieces_) {
    piece.neighbours.fill(owners_[piece.to]);
    int found = 0;
    SearchOutwards(board, piece.from, [&](Square square) {
      if (board[square] != piece.colour || square == piece.from) return false;
      piece.neighbours[found] = owners_[layout_.lattice().CellOf(square)];
      return ++found == kNeighbours;
    });
  }
}

void LayoutSearch::TryChange(search::Random& random, double allowance) {
  if (++next_ == pieces_.size()) next_ = 0;
  Piece& piece = pieces_[next_];
  uint64_t bits = random.Bits();
  const auto draw = [&bits](unsigned count) { return std::exchange(bits, bits / count) % count; };
  const auto neighbour = [&](const Piece& of) -> Piece& {
    return pieces_[of.neighbours[draw(kNeighbours)]];
  };
  const uint64_t kind = draw(frozen_ ? 2 : 8);
  if (kind == 0) return TryExchange(piece, neighbour(piece), allowance);
  if (kind <= 2) {
    const int cell = piece.to + layout_.ring()[draw(8)];
    if (layout_[cell] == piece.colour) return TryExchange(piece, pieces_[owners_[cell]], allowance);
    if (!frozen_) TryRelocate(piece, piece, cell, allowance, random);
    return;
  }
  Piece& other = draw(2) == 0 ? piece : neighbour(piece);
  const Piece& guide = draw(2) == 0 ? other : neighbour(other);
  TryRelocate(piece, other, guide.to + layout_.ring()[2 * draw(4)], allowance, random);
}

void LayoutSearch::TryExchange(Piece& piece, Piece& other, double allowance) {
  const int cell = piece.to;
  if (Cost(piece, other.to) + Cost(other, cell) - Cost(piece, cell) - Cost(other, other.to) >
      allowance)
    return;
  Send(piece, other.to);
  Send(other, cell);
}

// The piece's cell leaves the layout and `cell` joins it, for `other`, whose cell the piece takes.
void LayoutSearch::TryRelocate(Piece& piece, Piece& other, int cell, double allowance,
                               search::Random& random) {
  if (layout_[cell] != kEmpty) return;
  const int left = piece.to;
  if (Cost(other, cell) - Cost(other, other.to) + Cost(piece, other.to) - Cost(piece, left) >
      allowance)
    return;
  layout_.Set(left, kEmpty);
  const int joined = layout_.GroupsAround(cell, piece.colour);
  const bool attached = joined > 0 || layout_.count(piece.colour) == 0;
  layout_.Set(left, piece.colour);
  if (!attached) return;
  layout_.Set(cell, piece.colour);
  // Only a cell that closes a loop is likely to free another, and most loops are short.
  constexpr int kShortLoop = 20;
  constexpr int kLongLoop = 300;
  const int effort = random.Below(joined > 1 ? 16 : 1024) == 0 ? kLongLoop
                     : joined > 1                              ? kShortLoop
                                                               : 0;
  if (!layout_.CanSpare(left, effort)) return layout_.Set(cell, kEmpty);
  layout_.Set(left, kEmpty);
  Send(piece, other.to);
  Send(other, cell);
}

std::vector<Journey> LayoutSearch::Journeys() const {
  std::vector<Journey> journeys(pieces_.size());
  std::ranges::transform(pieces_, journeys.begin(), [this](const Piece& piece) {
    return Journey{piece.colour, piece.from, squares_[piece.to]};
  });
  return journeys;
}

}  // namespace shunt::piecemover
