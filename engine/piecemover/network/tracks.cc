#include "engine/piecemover/network/tracks.h"

#include <algorithm>

namespace shunt::piecemover {

Tracks::Tracks(const Board& board, const Board& layout, Colour colour)
    : lattice_(board.size), cells_(lattice_.cells()) {
  int root = 0;
  const auto is_in_layout = [&](int cell) { return layout[lattice_.SquareOf(cell)] == colour; };
  lattice_.ForEachCell(lattice_.board(), [&](int cell) {
    cells_[cell] = {.has_piece = board[lattice_.SquareOf(cell)] == colour, .on_board = true};
    pieces_ += HasPiece(cell) ? 1 : 0;
    anchor_ = HasPiece(cell) ? cell : anchor_;
    root = is_in_layout(cell) ? cell : root;
  });

  // Breadth first through the layout, and then from all of it over the rest of the board.
  std::vector<int> order = {root};
  for (const bool stays_in_layout : {true, false}) {
    for (size_t next = 0; next < order.size(); ++next) {
      for (int way = 0; way < 4; ++way) {
        const int cell = Next(order[next], way);
        if (!IsOnBoard(cell) || links(cell) != 0 || (stays_in_layout && !is_in_layout(cell)))
          continue;
        Flip({order[next], way});
        order.push_back(cell);
      }
    }
  }
  std::ranges::reverse(order);
  for (const int cell : order) {
    if (IsDeadEnd(cell) && !is_in_layout(cell)) Flip({cell, std::countr_zero(links(cell))});
  }
}

void Tracks::Prune(int cell) {
  while (IsDeadEnd(cell)) {
    const int way = std::countr_zero(links(cell));
    Toggle(cell, way);
    cell = Next(cell, way);
  }
}

void Tracks::Undo() {
  for (const Link link : edits_) Flip(link);
  Keep();
}

}  // namespace shunt::piecemover
