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

// Small random numbers, all taken from one word.
class LayoutSearch::Draws {
 public:
  explicit Draws(search::Random& random) : bits_(random.Bits()) {}
  uint64_t Below(unsigned count) { return std::exchange(bits_, bits_ / count) % count; }

 private:
  uint64_t bits_;
};

inline LayoutSearch::Piece& LayoutSearch::AnyNeighbour(const Piece& piece, Draws& draws) {
  return pieces_[piece.neighbours[draws.Below(kNeighbours)]];
}

inline int LayoutSearch::AnyCellBeside(const Piece& piece, Draws& draws) const {
  return piece.to + layout_.lattice().offsets()[draws.Below(4)];
}

// Most of a layout is thin strands, whose cells cannot simply leave it. So the change is chosen to
// suit the piece's cell, and few are wasted.
inline bool LayoutSearch::TryRelocate(Piece& piece, double allowance, Draws& draws,
                                      search::Random& random) {
  constexpr int kTriesIfLoose = 4;
  const bool is_loose = layout_.CanSpare(piece.to, 0);
  if (!is_loose && draws.Below(4) != 0) {
    const int cell = layout_.InsideOfBend(piece.to);
    if (!MayRelocate(piece, piece, cell, allowance)) return false;
    Relocate(piece, piece, cell);
    return true;
  }
  for (int left = is_loose ? kTriesIfLoose : 1; left > 0; --left) {
    Piece& other = draws.Below(4) == 0 ? piece : AnyNeighbour(piece, draws);
    const Piece& guide =
        &other != &piece && draws.Below(2) == 0 ? other : AnyNeighbour(other, draws);
    const int cell = AnyCellBeside(guide, draws);
    if (MayRelocate(piece, other, cell, allowance) &&
        ((is_loose && &guide != &piece) || StaysConnected(piece, cell, random))) {
      Relocate(piece, other, cell);
      return true;
    }
  }
  return false;
}

void LayoutSearch::TryChange(search::Random& random, double allowance) {
  if (++next_ == pieces_.size()) next_ = 0;
  Piece& piece = pieces_[next_];
  Draws draws(random);
  if (!frozen_ && TryRelocate(piece, allowance, draws, random)) return;
  const int cell =
      draws.Below(4) == 0 ? AnyCellBeside(piece, draws) : AnyNeighbour(piece, draws).to;
  if (layout_[cell] == piece.colour) TryExchange(piece, pieces_[owners_[cell]], allowance);
}

void LayoutSearch::TryExchange(Piece& piece, Piece& other, double allowance) {
  const int cell = piece.to;
  if (Cost(piece, other.to) + Cost(other, cell) - Cost(piece, cell) - Cost(other, other.to) >
      allowance)
    return;
  Send(piece, other.to);
  Send(other, cell);
}

bool LayoutSearch::MayRelocate(const Piece& piece, const Piece& other, int cell,
                               double allowance) const {
  return layout_[cell] == kEmpty && Cost(other, cell) - Cost(other, other.to) +
                                            Cost(piece, other.to) - Cost(piece, piece.to) <=
                                        allowance;
}

bool LayoutSearch::StaysConnected(const Piece& piece, int cell, search::Random& random) {
  layout_.Hide(piece.to);
  const int joined = layout_.GroupsAround(cell, piece.colour);
  layout_.Reveal(piece.to, piece.colour);
  if (joined == 0) return layout_.count(piece.colour) == 1;
  // Only a cell that closes a loop is likely to free another, and most loops are short.
  constexpr int kShortLoop = 20;
  constexpr int kLongLoop = 300;
  const int effort = random.Below(joined > 1 ? 16 : 128) == 0 ? kLongLoop
                     : joined > 1                             ? kShortLoop
                                                              : 0;
  layout_.Set(cell, piece.colour);
  const bool can_spare = layout_.CanSpare(piece.to, effort);
  layout_.Set(cell, kEmpty);
  return can_spare;
}

void LayoutSearch::Relocate(Piece& piece, Piece& other, int cell) {
  layout_.Set(piece.to, kEmpty);
  layout_.Set(cell, piece.colour);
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
