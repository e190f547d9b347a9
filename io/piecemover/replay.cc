#include "io/piecemover/replay.h"

#include "absl/strings/str_cat.h"
#include "engine/piecemover/verifier.h"
#include "io/piecemover/answer_file.h"

namespace shunt::piecemover {

io::Replay ReplayOf(Board board, const io::Text& answer) {
  using Kind = io::Replay::Step::Kind;
  const auto [plan, fault, blames_move, illegal] = JudgeAnswer(board, answer);
  io::Replay replay{.size = board.size,
                    .valid = fault.ok(),
                    .ending = fault.ok()
                                  ? absl::StrCat("Every colour is connected. Moves: ", plan.size())
                                  : absl::StrCat("Invalid: ", fault.message())};
  for (const Colour colour : board.colours)
    replay.cells.push_back(colour == kEmpty ? io::Replay::kEmpty : static_cast<int8_t>(colour));
  const auto cell_of = [&](Square square) { return square.row * board.size + square.column; };
  for (const Push push : plan) {
    Square end = push.from;
    while (board[end] != kEmpty && board.Contains(end.Towards(push.direction)))
      end = end.Towards(push.direction);
    replay.steps.push_back({cell_of(push.from), cell_of(end),
                            board[end] == kEmpty ? Kind::kPush : Kind::kBlockedPush, 0,
                            ToString(push)});
    Play(push, board).IgnoreError();  // The judge has played it already.
  }
  if (blames_move) {
    const int cell =
        illegal && board.Contains(illegal->from) ? cell_of(illegal->from) : io::Replay::kNowhere;
    replay.steps.push_back({cell, cell, Kind::kWrong, 0, illegal ? ToString(*illegal) : ""});
  } else if (!CheckConnected(board).ok()) {
    replay.blame = absl::StrCat("A colour is not connected after move ", plan.size());
  }
  return replay;
}

}  // namespace shunt::piecemover
