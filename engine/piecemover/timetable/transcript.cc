#include "engine/piecemover/timetable/transcript.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/piecemover/timetable/respace.h"

namespace shunt::piecemover {
namespace {

class Transcriber {
 public:
  explicit Transcriber(const Board& board)
      : lattice_(board.size), board_(board), cells_(lattice_.cells()) {
    for (const Square square : board.Pieces()) {
      const int cell = lattice_.CellOf(square);
      cells_[cell].piece = static_cast<int>(routes_.size());
      routes_.push_back({board[square], {cell, 0}, {cell, kLastSlot}});
    }
  }

  // False, having changed nothing, if it does not fit.
  bool Add(Push push, int last_slot) {
    Square hole = push.from;
    while (board_.Contains(hole) && board_[hole] != kEmpty) hole = hole.Towards(push.direction);
    if (!board_.Contains(hole)) return true;
    const int offset = lattice_.Offset(push.direction);
    const int rear = lattice_.CellOf(push.from);
    const int front = lattice_.CellOf(hole) - offset;

    // From the front, since each piece moves into the cell that the one ahead has left.
    slots_.clear();
    Cell ahead = cells_[front + offset];
    for (int cell = front; cell != rear - offset; cell -= offset) {
      const Cell& here = cells_[cell];
      const Colour colour = routes_[here.piece].colour;
      slots_.push_back(std::max({here.arrival, here.departure + 1, ahead.arrival + 1,
                                 ahead.departure + (ahead.departed == colour ? 0 : 1)}));
      ahead = {here.piece, here.arrival, slots_.back(), colour};
    }
    if (slots_.back() > last_slot) return false;

    for (int cell = front; const int slot : slots_) {
      Route& route = routes_[cells_[cell].piece];
      route.steps.push_back(
          {static_cast<int16_t>(cell), static_cast<int16_t>(slot), push.direction});
      route.end.cell = cell + offset;
      cells_[cell + offset].piece = cells_[cell].piece;
      cells_[cell + offset].arrival = cells_[cell].departure = slot;
      cells_[cell].departed = route.colour;
      std::swap(board_[lattice_.SquareOf(cell)], board_[lattice_.SquareOf(cell + offset)]);
      cell -= offset;
    }
    return true;
  }

  Transcript Finish(int colours, size_t pushes) && {
    Timetable timetable(board_.size, colours);
    for (const Route& route : routes_) timetable.Add(route);
    // This also drops any ring of one colour that only turns on the spot.
    Respace(timetable);
    return {std::move(timetable), std::move(board_), pushes};
  }

 private:
  // The latest of each.
  struct Cell {
    int piece = 0;
    int arrival = 0;
    int departure = 0;
    Colour departed = kEmpty;
  };

  Lattice lattice_;
  Board board_;
  std::vector<Cell> cells_;
  std::vector<Route> routes_;
  std::vector<int> slots_;
};

}  // namespace

Transcript Transcribe(const Board& board, int colours, std::span<const Push> plan, int last_slot) {
  Transcriber transcriber(board);
  size_t pushes = 0;
  while (pushes < plan.size() && transcriber.Add(plan[pushes], last_slot)) ++pushes;
  return std::move(transcriber).Finish(colours, pushes);
}

}  // namespace shunt::piecemover
