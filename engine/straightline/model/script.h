// Unrolls a game's turns into one slot for each swap of the player.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/straightline/model/grid.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

// No search looks further ahead than this many swaps, which bounds its tables.
inline constexpr int kMaxDeadline = 1000;

// A game as the searches read it, prepared once and shared by all of them: the turns, unrolled into
// one *slot* for each swap of the player. "Time t" is the moment before slot t, and a win at
// *deadline* d is one whose last swap is in slot d - 1.
class Script {
 public:
  // The puzzle must outlive the script.
  explicit Script(const Puzzle& puzzle);

  [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
  // The last deadline that can be searched: the game's own, or kMaxDeadline if that is sooner.
  [[nodiscard]] int slots() const { return static_cast<int>(slots_.size()); }
  // Whether the game ends with these slots.
  [[nodiscard]] bool is_whole() const { return is_whole_; }
  // The last deadline at which a search could better the known plan.
  [[nodiscard]] int LastDeadlineToBeat(const Outcome& known) const;
  // Says what follows if every deadline of the script is refuted.
  [[nodiscard]] Outcome Concluding(Outcome known) const;

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] Step step(int slot) const { return slots_[slot].step; }
  [[nodiscard]] int turn(int slot) const { return slots_[slot].turn; }
  // Including this one.
  [[nodiscard]] int slots_left_in_turn(int slot) const { return slots_[slot].slots_left_in_turn; }
  [[nodiscard]] bool EndsTurn(int slot) const { return slots_left_in_turn(slot) == 1; }

  // The opponent's swaps that follow the slot.
  [[nodiscard]] std::span<const CellSwap> replies(int slot) const {
    return std::span(replies_).subspan(slots_[slot].first_reply, slots_[slot].reply_count);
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

  const Puzzle& puzzle_;
  Grid grid_;
  std::vector<Slot> slots_;
  std::vector<CellSwap> replies_;
  bool is_whole_ = true;
};

}  // namespace shunt::straightline
