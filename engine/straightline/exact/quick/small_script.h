// The first few slots of a game on a small board, as model/script.h has them but for SmallSets.
// They are unrolled one by one, since most classic games end sooner than a Script could be made.

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/straightline/exact/quick/small_set.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

class SmallScript {
 public:
  static constexpr int kMaxSlots = 10;  // Longer games need the flow bound.

  // The turns must outlive the script. `board` is all of the board's squares.
  SmallScript(std::span<const Turn> turns, SmallSet board) : turns_(turns), board_(board) {}

  // Returns false if the turns have ended, or there is no room.
  bool AddSlot() {
    if (size_ == kMaxSlots) return false;
    const bool begins_turn = slots_left_in_turn_ == 0;
    const uint8_t first_reply = reply_count_;
    if (begins_turn && !BeginTurn()) return false;
    --slots_left_in_turn_;
    slots_[size_++] = {turns_[turns_begun_ - 1].roll.step, begins_turn, first_reply, reply_count_};
    return true;
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] SmallSet board() const { return board_; }
  [[nodiscard]] bool BeginsTurn(int slot) const { return slots_[slot].begins_turn; }

  // The cells that the slot's roll joins to any of these.
  [[nodiscard]] SmallSet Neighbours(int slot, SmallSet cells) const {
    return cells.Neighbours(slots_[slot].step) & board_;
  }

  // These carry cells through the opponent's swaps just before the slot, forwards and backwards.
  [[nodiscard]] SmallSet Into(int slot, SmallSet cells) const {
    for (int reply = slots_[slot].first_reply; reply < slots_[slot].end_reply; ++reply) {
      cells = cells.Swapped(replies_[reply]);
    }
    return cells;
  }
  [[nodiscard]] SmallSet OutOf(int slot, SmallSet cells) const {
    for (int reply = slots_[slot].end_reply; reply-- > slots_[slot].first_reply;) {
      cells = cells.Swapped(replies_[reply]);
    }
    return cells;
  }

 private:
  struct Slot {
    Step step;
    bool begins_turn;
    uint8_t first_reply;
    uint8_t end_reply;
  };

  bool BeginTurn() {
    if (turns_begun_ == turns_.size()) return false;
    if (turns_begun_ > 0) {
      const auto& replies = turns_[turns_begun_ - 1].replies;
      if (reply_count_ + replies.size() > replies_.size()) return false;
      for (const auto [a, b] : replies) {
        replies_[reply_count_++] = SmallSet::Of(a) ^ SmallSet::Of(b);
      }
    }
    slots_left_in_turn_ = int{turns_[turns_begun_++].roll.swaps};
    return true;
  }

  std::span<const Turn> turns_;
  SmallSet board_;
  size_t turns_begun_ = 0;
  int slots_left_in_turn_ = 0;
  int size_ = 0;
  uint8_t reply_count_ = 0;
  std::array<Slot, kMaxSlots> slots_;
  std::array<SmallSet, size_t{kMaxSlots} * kMaxSwapsInTurn> replies_;
};

}  // namespace shunt::straightline
