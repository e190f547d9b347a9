#include "engine/straightline/model/idle_board.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace shunt::straightline {

IdleBoard::IdleBoard(const Script& script, int deadline)
    : script_(script), grid_(script.grid()), pieces_(script.puzzle().board.colours.size()) {
  const Board& board = script.puzzle().board;
  constexpr size_t kUsualTimes = 8;
  colours_.reserve(kUsualTimes * grid_.cells());
  colours_.assign(grid_.cells(), kNoColour);
  for (const Colour colour : board.colours) ++first_piece_[colour];
  std::partial_sum(first_piece_.begin(), first_piece_.end(), first_piece_.begin());
  // Locals, because a store of a byte could change any member as far as the compiler knows.
  const int size = board.size;
  const Colour* source = board.colours.data();
  Cell* pieces_begin = pieces_.data();
  for (int y = 0; y < size; ++y) {
    const Cell first = grid_.CellAt(Square::At(0, y));
    std::copy_n(source, size, &colours_[first]);
    ++on_line_[source[y]][2 * size];
    ++on_line_[source[size - 1 - y]][2 * size + 1];
    for (int x = 0; x < size; ++x) {
      const Colour colour = *source++;
      pieces_begin[--first_piece_[colour]] = static_cast<Cell>(first + x);
      ++on_line_[colour][y];
      ++on_line_[colour][size + x];
    }
  }
  goals_.reserve(grid_.lines());
  int most = 0;
  for (Colour colour = 0; colour < kMaxColours; ++colour) {
    most = std::max<int>(most, std::ssize(pieces(colour)));
  }
  can_be_won_ = most >= grid_.size() && most < grid_.size() * grid_.size();
  if (deadline > 0) SetDeadline(deadline);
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

void IdleBoard::SetDeadline(int deadline) {
  const size_t cells = grid_.cells();
  colours_.resize(deadline * cells);
  for (int time = std::max(std::exchange(deadline_, deadline), 1); time < deadline; ++time) {
    Colour* next = &colours_[time * cells];
    std::copy_n(next - cells, cells, next);
    for (const CellSwap reply : script_.replies(time - 1)) {
      for (const Cell cell : {reply.a, reply.b}) {
        const Square square = grid_.SquareAt(cell);
        Count(square, next[cell], -1);
        Count(square, next[reply.Carry(cell)], 1);
      }
      std::swap(next[reply.a], next[reply.b]);
    }
  }
  ListGoals(deadline);
}

// A counting sort, since a comparison sort of so few goals would be all mispredicted branches.
void IdleBoard::ListGoals(int deadline) {
  const int size = grid_.size();
  std::array<std::array<int16_t, 2>, kMaxColours * Line::CountOn(kMaxSize)> near;
  size_t count = 0;
  for (int16_t colour = 0; colour < kMaxColours; ++colour) {
    if (std::ssize(pieces(colour)) < size) continue;
    const uint8_t* on_line = on_line_[colour].data();
    uint8_t most = 0;
    for (const uint8_t filled : on_line_[colour]) most = std::max(most, filled);
    if (size - most > deadline) continue;
    for (int16_t line = 0, lines = static_cast<int16_t>(grid_.lines()); line < lines; ++line) {
      near[count] = {colour, line};
      count += on_line[line] >= size - deadline ? 1 : 0;
    }
  }
  std::array<int16_t, kMaxSize + 2> first_with{};
  for (const auto [colour, line] : std::span(near).first(count)) {
    ++first_with[size - on_line_[colour][line] + 1];
  }
  std::partial_sum(first_with.begin(), first_with.begin() + size + 1, first_with.begin());
  goals_.resize(count);
  for (const auto [colour, line] : std::span(near).first(count)) {
    const int holes = size - on_line_[colour][line];
    goals_[first_with[holes]++] = {static_cast<int8_t>(line), static_cast<Colour>(colour),
                                   static_cast<int8_t>(holes)};
  }
}

}  // namespace shunt::straightline
