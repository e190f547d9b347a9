// A shortest path down the rows, by dynamic programming. Each conveyor costs its length. The pieces
// of a column between two conveyors part at their widest gap, and each part is fed as one train.

#include "engine/piecemover/gather/conveyor_rows.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "engine/piecemover/lattice.h"

namespace shunt::piecemover {
namespace {

// The pieces below a row, as they are met row by row.
class Band {
 public:
  // A band with no conveyor above it has -1 as its top.
  Band(const Board& board, int top)
      : board_(board), top_(top), columns_(board.size, {top, top < 0 ? 0 : 1, 0}) {}

  // Takes in the row. The rows above it must have been.
  void Add(int row) {
    for (int index = 0; Column & column : columns_) {
      if (board_[Square::At(row, index++)] == kEmpty) continue;
      if (top_ >= 0 || column.pieces == 0)
        column.widest_gap = std::max(column.widest_gap, row - column.last);
      column.last = row;
      ++column.pieces;
    }
  }

  // The moves that feed them all, if the next conveyor is in this row, or if there is none. The
  // second piece of a train and each later one also needs a push to make room for it.
  [[nodiscard]] int Moves(int bottom) const {
    int moves = 0;
    for (const Column& column : columns_) {
      const int widest = std::max(column.widest_gap, top_ < 0 ? 0 : bottom - column.last);
      const int distance = bottom == board_.size ? column.last - top_ : bottom - top_ - widest;
      moves += column.pieces > 0 ? distance + column.pieces * 2 / 3 : 0;
    }
    return moves;
  }

 private:
  struct Column {
    int last;  // The row of its lowest piece.
    int widest_gap;
    int pieces;
  };

  const Board& board_;
  int top_;
  std::vector<Column> columns_;
};

}  // namespace

std::vector<int> ConveyorRows(const Board& board, int first, int most_pieces) {
  constexpr int kNoWay = std::numeric_limits<int>::max();
  const int size = board.size;
  Range extent;
  std::vector<int> pieces_in_row(size);
  for (const Square piece : board.Pieces()) {
    extent.Include(piece.column);
    ++pieces_in_row[piece.row];
  }
  // By the row of the last conveyor so far. The last entries stand for the end.
  std::vector<int> least(size + 1, kNoWay);
  std::vector<int> before(size + 1);
  for (int top = -1; top < size; ++top) {
    if (top >= 0 && least[top] == kNoWay) continue;
    Band band(board, top);
    bool has_led_on = false;
    for (int row = top + 1; row <= (top < 0 ? size - 1 : size); ++row) {
      if (row >= first && (row == size || top < 0 || pieces_in_row[row] <= most_pieces)) {
        const int feeding = band.Moves(row);
        const int moves = (top < 0 ? 0 : least[top]) + feeding + (row < size ? extent.length() : 0);
        if (moves < least[row]) {
          least[row] = moves;
          before[row] = top;
        }
        // Another conveyor on the way would be cheaper.
        if (std::exchange(has_led_on, true) && feeding > 5 * size) break;
      }
      if (row < size) band.Add(row);
    }
  }
  std::vector<int> rows;
  for (int row = before[size]; row >= 0; row = before[row]) rows.insert(rows.begin(), row);
  return rows;
}

}  // namespace shunt::piecemover
