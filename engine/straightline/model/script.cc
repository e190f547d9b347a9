#include "engine/straightline/model/script.h"

namespace shunt::straightline {

Script::Script(const Puzzle& puzzle) : puzzle_(puzzle), grid_(puzzle.board.size) {
  slots_.reserve(kMaxDeadline + kMaxSwapsInTurn);
  replies_.reserve(2 * slots_.capacity());
  for (int number = 0; number < std::ssize(puzzle.turns) && slots() < kMaxDeadline; ++number) {
    const Turn& turn = puzzle.turns[number];
    for (int8_t left = turn.roll.swaps; left > 0; --left) {
      slots_.push_back({turn.roll.step, left, number, static_cast<uint32_t>(replies_.size()), 0});
    }
    slots_.back().reply_count = turn.replies.size();
    for (const Swap reply : turn.replies) {
      replies_.push_back({grid_.CellAt(reply.a), grid_.CellAt(reply.b)});
    }
  }
}

}  // namespace shunt::straightline
