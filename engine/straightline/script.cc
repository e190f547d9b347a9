#include "engine/straightline/script.h"

namespace shunt::straightline {

Script::Script(int size, std::span<const Turn> turns) : grid_(size), turns_(turns) {
  constexpr int kUsualLength = 32;
  slots_.reserve(kUsualLength);
  replies_.reserve(kUsualLength);
}

bool Script::Reach(int slots) {
  for (; std::ssize(slots_) < first_slot_ + slots; ++turns_unrolled_) {
    if (turns_unrolled_ == std::ssize(turns_)) return false;
    const Turn& turn = turns_[turns_unrolled_];
    for (int8_t left = turn.roll.swaps; left > 0; --left) {
      slots_.push_back(
          {turn.roll.step, left, turns_unrolled_, static_cast<uint32_t>(replies_.size()), 0});
    }
    slots_.back().reply_count = turn.replies.size();
    for (const Swap reply : turn.replies) {
      replies_.push_back({grid_.CellAt(reply.a), grid_.CellAt(reply.b)});
    }
  }
  return true;
}

void Script::DropTurn() {
  if (Reach(1)) first_slot_ += slots_left_in_turn(0);
}

}  // namespace shunt::straightline
