#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/straightline/grid.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

// No search looks further ahead than this many swaps, which bounds its tables.
inline constexpr int kMaxDeadline = 1000;

// The turns, unrolled into one slot for each swap of the player. "Time t" is the moment before
// slot t. A turn is unrolled once, when a search first reaches it: most games end within three.
class Script {
 public:
  // The turns must outlive the script.
  Script(int size, std::span<const Turn> turns);

  // Makes the first `slots` slots available, or returns false if the turns end sooner.
  bool Reach(int slots);

  // Makes the second turn the first.
  void DropTurn();

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] Step step(int slot) const { return At(slot).step; }
  [[nodiscard]] int turn(int slot) const { return At(slot).turn - At(0).turn; }
  // Including this one.
  [[nodiscard]] int slots_left_in_turn(int slot) const { return At(slot).slots_left_in_turn; }
  [[nodiscard]] bool EndsTurn(int slot) const { return slots_left_in_turn(slot) == 1; }

  // The opponent's swaps that follow the slot.
  [[nodiscard]] std::span<const CellSwap> replies(int slot) const {
    return std::span(replies_).subspan(At(slot).first_reply, At(slot).reply_count);
  }

  // Where the piece that the slot's replies leave on `cell` stood before them.
  [[nodiscard]] Cell BeforeReplies(int slot, Cell cell) const {
    const std::span<const CellSwap> swaps = replies(slot);
    for (size_t index = swaps.size(); index-- > 0;) cell = swaps[index].Carry(cell);
    return cell;
  }

  [[nodiscard]] Cell AfterReplies(int slot, Cell cell) const {
    for (const CellSwap reply : replies(slot)) cell = reply.Carry(cell);
    return cell;
  }

 private:
  struct Slot {
    Step step;
    int8_t slots_left_in_turn;
    int32_t turn;
    uint32_t first_reply;
    uint32_t reply_count;
  };

  [[nodiscard]] const Slot& At(int slot) const { return slots_[first_slot_ + slot]; }

  Grid grid_;
  std::span<const Turn> turns_;
  int turns_unrolled_ = 0;
  int first_slot_ = 0;
  std::vector<Slot> slots_;
  std::vector<CellSwap> replies_;
};

}  // namespace shunt::straightline
