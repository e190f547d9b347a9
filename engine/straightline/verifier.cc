#include "engine/straightline/verifier.h"

#include <utility>

#include "absl/strings/str_cat.h"

namespace shunt::straightline {
namespace {

bool IsFull(const Board& board, Line line) {
  const Colour first = board[line.SquareAt(0, board.size)];
  for (int place = 1; place < board.size; ++place) {
    if (board[line.SquareAt(place, board.size)] != first) return false;
  }
  return true;
}

}  // namespace

[[gnu::hot]] absl::Status Match::CheckLegal(Swap swap) const {
  if (won()) return absl::InvalidArgumentError("the game is already won");
  if (turn_ == puzzle_.turns.size()) return absl::InvalidArgumentError("the turns have run out");
  for (const int8_t coordinate : {swap.a.x, swap.a.y, swap.b.x, swap.b.y}) {
    if (coordinate < 0 || coordinate >= board_.size) {
      return absl::InvalidArgumentError("the swap leaves the board");
    }
  }
  if (!swap.JoinsNeighbours())
    return absl::InvalidArgumentError("the two cells are not neighbours");
  const Step step = swap.a.x == swap.b.x || swap.a.y == swap.b.y ? Step::kLateral : Step::kDiagonal;
  const Step rolled = puzzle_.turns[turn_].roll.step;
  if (rolled == Step::kEither || rolled == step) return absl::OkStatus();
  return absl::InvalidArgumentError(rolled == Step::kLateral
                                        ? "the swap is diagonal, but the roll is lateral"
                                        : "the swap is lateral, but the roll is diagonal");
}

[[gnu::hot]] absl::Status Match::Play(Swap swap) {
  if (absl::Status legal = CheckLegal(swap); !legal.ok()) return legal;
  // A line through a square whose colour changes was not full both before and after.
  if (board_[swap.a] != board_[swap.b]) {
    std::swap(board_[swap.a], board_[swap.b]);
    NoteFullLinesThrough(swap.a);
    NoteFullLinesThrough(swap.b);
  }
  const Turn& turn = puzzle_.turns[turn_];
  if (++swaps_in_turn_ == turn.roll.swaps && !won()) {
    for (const Swap reply : turn.replies) std::swap(board_[reply.a], board_[reply.b]);
    ++turn_;
    swaps_in_turn_ = 0;
  }
  return absl::OkStatus();
}

[[gnu::hot]] void Match::NoteFullLinesThrough(Square square) {
  const auto note = [this](Line line) {
    if (IsFull(board_, line)) winning_lines_.push_back(line);
  };
  note({Line::Kind::kRow, square.y});
  note({Line::Kind::kColumn, square.x});
  if (square.x == square.y) note({Line::Kind::kFalling, 0});
  if (square.x + square.y == board_.size - 1) note({Line::Kind::kRising, 0});
}

[[gnu::hot]] absl::StatusOr<Line> Verify(const Puzzle& puzzle, const Plan& plan) {
  Match match(puzzle);
  for (size_t move = 0; move < plan.size(); ++move) {
    if (const absl::Status played = match.Play(plan[move]); !played.ok()) {
      return absl::InvalidArgumentError(absl::StrCat("move ", move + 1, ": ", played.message()));
    }
  }
  if (!match.won()) return absl::InvalidArgumentError("the last swap fills no line");
  return match.winning_lines().front();
}

std::optional<Plan> CutAtFirstWin(const Puzzle& puzzle, Plan plan) {
  Match match(puzzle);
  size_t played = 0;
  while (played < plan.size() && !match.won()) match.Play(plan[played++]).IgnoreError();
  if (!match.won()) return std::nullopt;
  plan.resize(played);
  return plan;
}

}  // namespace shunt::straightline
