#include "engine/straightline/idle_board.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace shunt::straightline {

IdleBoard::IdleBoard(const Board& board, const Grid& grid)
    : grid_(grid), pieces_(board.colours.size()) {
  constexpr size_t kUsualTimes = 8;
  colours_.reserve(kUsualTimes * grid.cells());
  colours_.assign(grid.cells(), kNoColour);
  for (const Colour colour : board.colours) ++first_piece_[colour];
  std::partial_sum(first_piece_.begin(), first_piece_.end(), first_piece_.begin());
  for (int y = 0; y < board.size; ++y) {
    for (int x = 0; x < board.size; ++x) {
      const Square square = Square::At(x, y);
      const Colour colour = board[square];
      colours_[grid.CellAt(square)] = colour;
      pieces_[--first_piece_[colour]] = grid.CellAt(square);
      Count(square, colour, 1);
    }
  }
  goals_.reserve(grid.lines());
  int most = 0;
  for (Colour colour = 0; colour < kMaxColours; ++colour) {
    most = std::max<int>(most, std::ssize(pieces(colour)));
  }
  can_be_won_ = most >= grid_.size() && most < grid_.size() * grid_.size();
}

void IdleBoard::Count(Square square, Colour colour, int change) {
  const int size = grid_.size();
  auto& on_line = on_line_[colour];
  on_line[square.y] += change;
  on_line[size + square.x] += change;
  const int falling = 2 * size;
  if (square.x == square.y) on_line[falling] += change;
  if (square.x + square.y == size - 1) on_line[falling + 1] += change;
}

void IdleBoard::SetDeadline(const Script& script, int deadline) {
  const size_t cells = grid_.cells();
  colours_.resize(deadline * cells);
  for (; time_ < deadline - 1; ++time_) {
    Colour* next = &colours_[(time_ + 1) * cells];
    std::copy_n(next - cells, cells, next);
    for (const CellSwap reply : script.replies(time_)) {
      for (const Cell cell : {reply.a, reply.b}) {
        const Square square = grid_.SquareAt(cell);
        Count(square, next[cell], -1);
        Count(square, next[reply.Carry(cell)], 1);
      }
      std::swap(next[reply.a], next[reply.b]);
    }
  }
  goals_.clear();
  const int size = grid_.size();
  const int lines = grid_.lines();
  for (Colour colour = 0; colour < kMaxColours; ++colour) {
    if (std::ssize(pieces(colour)) < size) continue;
    for (int line = 0; line < lines; ++line) {
      const int holes = size - on_line_[colour][line];
      if (holes > deadline) continue;
      goals_.push_back({static_cast<int8_t>(line), colour, static_cast<int8_t>(holes)});
    }
  }
  std::sort(goals_.begin(), goals_.end(), [](Goal a, Goal b) {
    return std::tuple(a.holes, a.colour, a.line) < std::tuple(b.holes, b.colour, b.line);
  });
}

}  // namespace shunt::straightline
