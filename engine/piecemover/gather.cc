#include "engine/piecemover/gather.h"

#include <utility>
#include <vector>

namespace shunt::piecemover {
namespace {

Square OnSnake(int place, int size) {
  const int row = place / size;
  return Square::At(row, row % 2 == 0 ? place % size : size - 1 - place % size);
}

class Gatherer {
 public:
  explicit Gatherer(const Board& board) : board_(board), closed_(Board::Empty(board.size)) {}

  bool Fill(Square target, Colour colour) {
    if (board_[target] != colour && !Vacate(target)) return false;
    closed_[target] = kClosed;
    if (board_[target] == colour) return true;
    for (Square piece = Nearest(target, colour); piece != target;) {
      const Direction direction = StepTowards(piece, target);
      const Square next = piece.Towards(direction);
      if (board_[next] != colour) {
        closed_[piece] = kClosed;
        if (!Vacate(next)) return false;
        closed_[piece] = kOpen;
        Step({piece, direction});
      }
      piece = next;
    }
    return true;
  }

  [[nodiscard]] const Plan& plan() const { return plan_; }
  Plan TakePlan() { return std::move(plan_); }

 private:
  static constexpr Colour kOpen = 0;
  static constexpr Colour kClosed = 1;

  // Along the row first, since the way up is open only in the target's column.
  static Direction StepTowards(Square piece, Square target) {
    if (piece.column == target.column) return Direction::kNorth;
    return piece.column < target.column ? Direction::kEast : Direction::kWest;
  }

  // There is one, because the snake has as many cells of each colour as there are pieces.
  [[nodiscard]] Square Nearest(Square target, Colour colour) const {
    for (int distance = 1;; ++distance) {
      for (int down = std::min(distance, board_.size - 1 - target.row); down >= 0; --down) {
        for (const int across : {down - distance, distance - down}) {
          const Square square = Square::At(target.row + down, target.column + across);
          if (IsOpen(square) && board_[square] == colour) return square;
        }
      }
    }
  }

  [[nodiscard]] bool IsOpen(Square square) const {
    return board_.Contains(square) && closed_[square] == kOpen;
  }

  void Step(Push push) {
    std::swap(board_[push.from], board_[push.from.Towards(push.direction)]);
    plan_.push_back(push);
  }

  // Brings the nearest hole to the square, through open cells.
  bool Vacate(Square square) {
    if (board_[square] == kEmpty) return true;
    queue_ = {{square, 0, {}}};
    closed_[square] = kClosed;
    size_t hole = 0;
    for (; hole < queue_.size() && board_[queue_[hole].square] != kEmpty; ++hole) {
      for (const Direction direction : kDirections) {
        const Square next = queue_[hole].square.Towards(direction);
        if (!IsOpen(next)) continue;
        closed_[next] = kClosed;
        queue_.push_back({next, hole, direction});
      }
    }
    for (const Visit& visit : queue_) closed_[visit.square] = kOpen;
    if (hole == queue_.size()) return false;
    for (const size_t first_step = plan_.size(); hole != 0; hole = queue_[hole].parent) {
      const Push push{queue_[queue_[hole].parent].square, queue_[hole].direction};
      // Steps in one line are a single push from the rear.
      if (plan_.size() > first_step && plan_.back().direction == push.direction) plan_.pop_back();
      Step(push);
    }
    return true;
  }

  struct Visit {
    Square square;
    size_t parent;
    Direction direction;
  };

  Board board_;
  Board closed_;
  std::vector<Visit> queue_;
  Plan plan_;
};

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

std::optional<Plan> Gather(const Board& board, const search::Budget& budget) {
  const Board layout = SnakeLayout(board);
  const int pieces = board.size * board.size - board.Counts()[kEmpty];
  Gatherer gatherer(board);
  for (int place = 0; place < pieces; ++place) {
    const Square target = OnSnake(place, board.size);
    if (!gatherer.Fill(target, layout[target]) || gatherer.plan().size() > MostMoves(board) ||
        budget.seconds_left() < SecondsToWrite(gatherer.plan()))
      return std::nullopt;
  }
  return gatherer.TakePlan();
}

}  // namespace shunt::piecemover
