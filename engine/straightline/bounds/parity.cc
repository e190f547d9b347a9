#include "engine/straightline/bounds/parity.h"

#include <algorithm>
#include <array>
#include <optional>

namespace shunt::straightline {
namespace {

bool IsDark(Square square) { return (square.x + square.y) % 2 == 0; }

// What is known of one colour.
class Tally {
 public:
  Tally(const Board& board, Colour colour)
      : size_(board.size),
        dark_squares_((size_ * size_ + 1) / 2),
        light_squares_(size_ * size_ / 2) {
    for (int y = 0; y < size_; ++y) {
      for (int x = 0; x < size_; ++x) {
        if (board[Square::At(x, y)] != colour) continue;
        ++pieces_;
        least_dark_ += IsDark(Square::At(x, y)) ? 1 : 0;
      }
    }
    most_dark_ = least_dark_;
  }

  void AllowCrossing() {
    least_dark_ = std::max({least_dark_ - 1, pieces_ - light_squares_, 0});
    most_dark_ = std::min({most_dark_ + 1, pieces_, dark_squares_});
  }

  // Whether a swap of this kind may just have filled a line.
  [[nodiscard]] bool MayHaveWon(Step step) const {
    if (pieces_ == size_ * size_) return false;
    // Even rows, odd rows, and the two diagonals.
    const std::array dark_on_line = {(size_ + 1) / 2, size_ / 2, size_, size_ % 2 * size_};
    return std::ranges::any_of(dark_on_line, [&](int dark) {
      const int least = std::max(least_dark_, dark);
      const int most = std::min(most_dark_, pieces_ - (size_ - dark));
      // A diagonal swap leaves the piece that it displaces on a shade of the line.
      return least <= most && (step != Step::kDiagonal || (dark > 0 && least < dark_squares_) ||
                               (dark < size_ && pieces_ - most < light_squares_));
    });
  }

 private:
  int size_;
  int dark_squares_;
  int light_squares_;
  int pieces_ = 0;
  int least_dark_ = 0;
  int most_dark_ = 0;
};

// Stops looking at `enough` moves.
std::optional<int> FirstChance(const Puzzle& puzzle, Colour colour, std::optional<int> enough) {
  Tally tally(puzzle.board, colour);
  int moves = 0;
  for (const Turn& turn : puzzle.turns) {
    for (int8_t swap = 0; swap < turn.roll.swaps; ++swap) {
      if (turn.roll.step != Step::kDiagonal) tally.AllowCrossing();
      if (++moves == enough || tally.MayHaveWon(turn.roll.step)) return moves;
    }
    for (const Swap reply : turn.replies) {
      if (IsDark(reply.a) != IsDark(reply.b)) tally.AllowCrossing();
    }
  }
  return std::nullopt;
}

}  // namespace

Outcome WithParityBound(const Puzzle& puzzle, Outcome known) {
  std::optional<int> bound;
  for (Colour colour = 0; colour < kMaxColours && bound != 1; ++colour) {
    bound = FirstChance(puzzle, colour, bound);
  }
  known.unsolvable |= !bound;
  known.lower_bound = std::max(known.lower_bound, bound.value_or(1));
  return known;
}

}  // namespace shunt::straightline
