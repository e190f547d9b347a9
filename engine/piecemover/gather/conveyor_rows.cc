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

class RowChoice {
 public:
  RowChoice(const Board& board, int first, int most_pieces)
      : board_(board),
        first_(first),
        most_pieces_(most_pieces),
        pieces_in_row_(board.size),
        least_(board.size + 1, kNoWay),
        before_(board.size + 1) {
    for (const Square piece : board.Pieces()) {
      extent_.Include(piece.column);
      ++pieces_in_row_[piece.row];
    }
  }

  std::vector<int> Run() {
    GoOnFrom(-1, 0);
    for (int top = first_; top < board_.size; ++top) {
      if (least_[top] != kNoWay) GoOnFrom(top, least_[top]);
    }
    std::vector<int> rows;
    for (int row = before_.back(); row >= 0; row = before_[row]) rows.insert(rows.begin(), row);
    return rows;
  }

 private:
  static constexpr int kNoWay = std::numeric_limits<int>::max();

  [[nodiscard]] bool MayFollow(int top, int row) const {
    if (row == board_.size) return top >= 0;
    return row >= first_ && (top < 0 || pieces_in_row_[row] <= most_pieces_);
  }

  // Tries each next conveyor after the one in the row `top`, which takes so many moves to reach.
  void GoOnFrom(int top, int so_far) {
    Band band(board_, top);
    bool has_led_on = false;
    for (int row = top + 1; row <= board_.size; ++row) {
      if (MayFollow(top, row)) {
        const int feeding = band.Moves(row);
        const int moves = so_far + feeding + (row < board_.size ? extent_.length() : 0);
        if (moves < least_[row]) {
          least_[row] = moves;
          before_[row] = top;
        }
        // Another conveyor on the way would be cheaper.
        if (std::exchange(has_led_on, true) && feeding > 5 * board_.size) break;
      }
      if (row < board_.size) band.Add(row);
    }
  }

  const Board& board_;
  int first_;
  int most_pieces_;
  Range extent_;  // The columns that have pieces.
  std::vector<int> pieces_in_row_;
  // These two go by the row of the last conveyor so far. Their last entries stand for the end.
  std::vector<int> least_;
  std::vector<int> before_;
};

}  // namespace

std::vector<int> ConveyorRows(const Board& board, int first, int most_pieces) {
  return RowChoice(board, first, most_pieces).Run();
}

}  // namespace shunt::piecemover
