#include "engine/piecemover/gather/snake.h"

#include <algorithm>

#include "engine/piecemover/pushes/push_recorder.h"

namespace shunt::piecemover {
namespace {

Square OnSnake(int place, int size) {
  const int row = place / size;
  return Square::At(row, row % 2 == 0 ? place % size : size - 1 - place % size);
}

// Along the row first, since the way up is open only in the target's column.
Direction StepTowards(Square piece, Square target) {
  if (piece.column == target.column) return Direction::kNorth;
  return piece.column < target.column ? Direction::kEast : Direction::kWest;
}

// There is one, because the snake has as many cells of each colour as there are pieces.
Square Nearest(Square target, Colour colour, const PushRecorder& recorder) {
  for (int distance = 1;; ++distance) {
    for (int down = std::min(distance, recorder.board().size - 1 - target.row); down >= 0; --down) {
      for (const int across : {down - distance, distance - down}) {
        const Square square = Square::At(target.row + down, target.column + across);
        if (recorder.IsOpen(square) && recorder.board()[square] == colour) return square;
      }
    }
  }
}

bool Fill(Square target, Colour colour, PushRecorder& recorder) {
  const Board& board = recorder.board();
  if (board[target] != colour && !recorder.Vacate(target)) return false;
  recorder.Lock(target);
  if (board[target] == colour) return true;
  for (Square piece = Nearest(target, colour, recorder); piece != target;) {
    const Direction direction = StepTowards(piece, target);
    if (board[piece.Towards(direction)] != colour && !recorder.Carry({piece, direction}))
      return false;
    piece = piece.Towards(direction);
  }
  return true;
}

}  // namespace

Board SnakeLayout(const Board& board) {
  Board layout = Board::Empty(board.size);
  const auto counts = board.Counts();
  int place = 0;
  for (Colour colour = 1; colour <= kMaxColours; ++colour) {
    for (int left = counts[colour]; left > 0; --left) layout[OnSnake(place++, board.size)] = colour;
  }
  return layout;
}

std::optional<Plan> SortAlongSnake(const Board& board, const search::Budget& budget) {
  const Board layout = SnakeLayout(board);
  const int pieces = board.size * board.size - board.Counts()[kEmpty];
  PushRecorder recorder(board);
  for (int place = 0; place < pieces; ++place) {
    const Square target = OnSnake(place, board.size);
    if (!Fill(target, layout[target], recorder) || recorder.plan().size() > MostMoves(board) ||
        budget.seconds_left() < SecondsToWrite(recorder.plan()))
      return std::nullopt;
  }
  return recorder.TakePlan();
}

}  // namespace shunt::piecemover
