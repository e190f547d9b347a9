#include "engine/straightline/model/script.h"

#include <algorithm>

namespace shunt::straightline {

Script::Script(const Puzzle& puzzle) : puzzle_(puzzle), grid_(puzzle.board.size) {
  slots_.reserve(kMaxDeadline);
  replies_.reserve(2 * slots_.capacity());
  for (int number = 0; number < std::ssize(puzzle.turns); ++number) {
    const Turn& turn = puzzle.turns[number];
    for (int8_t left = turn.roll.swaps; left > 0; --left) {
      is_whole_ = slots() < kMaxDeadline;
      if (!is_whole_) return;
      slots_.push_back({turn.roll.step, left, number, static_cast<uint32_t>(replies_.size()), 0});
    }
    slots_.back().reply_count = turn.replies.size();
    for (const Swap reply : turn.replies) {
      replies_.push_back({grid_.CellAt(reply.a), grid_.CellAt(reply.b)});
    }
  }
}

int Script::LastDeadlineToBeat(const Outcome& known) const {
  return known.plan ? std::min(static_cast<int>(known.plan->size()) - 1, slots()) : slots();
}

Outcome Script::Concluding(Outcome known) const {
  if (known.plan || known.lower_bound <= slots()) return known;
  known.unsolvable |= is_whole_;
  known.obstacle = "no win takes 1000 moves or fewer, and the searches look no further";
  return known;
}

}  // namespace shunt::straightline
