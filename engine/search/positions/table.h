// The table of positions: it finds the Front of a key, among ways that are stored elsewhere.

#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "front.h"
#include "way.h"

namespace shunt::search::internal {

struct TableSlot {
  uint32_t hash = 0;
  uint32_t root = kNoWay;
};

// The table is open-addressed, and at most half full.
template <typename State>
class PositionTable {
 public:
  // This allows for the table at its emptiest, and for the old slots that it holds while it grows.
  static constexpr size_t kBytesPerKey = 48;

  PositionTable() { Reset(0); }

  // Empties the table, and makes room for `keys` keys.
  void Reset(size_t keys) {
    Allocate(std::bit_ceil(4 * keys < kSmall / 2 ? 4 * keys + 4 : std::max(2 * keys, kSmall)));
  }

  // Makes room for `keys` keys in all.
  void Reserve(size_t keys) {
    while (keys > room_) Grow();
  }

  void Prefetch(uint32_t hash) const { __builtin_prefetch(&slots_[hash >> shift_]); }
  // The number of the way that a search for this hash would look at first, or kNoWay.
  [[nodiscard]] uint32_t Peek(uint32_t hash) const { return slots_[hash >> shift_].root; }

  // The front of the way's key, which may be empty. It lasts until the table is next searched.
  template <typename Ways>
  Front<State, Ways> FrontOf(const Way<State>& way, Ways& ways) {
    TableSlot& slot = slots_[PlaceOf(way, ways)];
    slot.hash = static_cast<uint32_t>(way.hash);
    return {slot.root, ways};
  }

  // The number of a way that dominates this one, or kNoWay. Several threads may ask at once.
  template <typename Ways>
  uint32_t FindDominant(const Way<State>& way, Ways& ways) const {
    uint32_t root = slots_[PlaceOf(way, ways)].root;
    return Front<State, Ways>(root, ways).FindDominant(way);
  }

 private:
  size_t PlaceOf(const Way<State>& way, auto& ways) const {
    const auto hash = static_cast<uint32_t>(way.hash);
    size_t place = hash >> shift_;
    while (slots_[place].root != kNoWay &&
           (slots_[place].hash != hash || !ways[slots_[place].root].HasKeyOf(way)))
      place = (place + 1) & mask_;
    return place;
  }

  // A small table is kept emptier, since its time goes on collisions and not on the cache.
  void Allocate(size_t size) {
    slots_.assign(size, {});
    mask_ = size - 1;
    shift_ = 32 - std::countr_zero(size);
    room_ = size < kSmall ? size / 4 : size / 2;
  }

  [[gnu::noinline]] void Grow() {
    const std::vector<TableSlot> old = std::exchange(slots_, {});
    Allocate(old.size() < kSmall ? std::clamp<size_t>(4 * old.size(), 64, kSmall) : 2 * old.size());
    for (const TableSlot& slot : old) {
      if (slot.root == kNoWay) continue;
      size_t place = slot.hash >> shift_;
      while (slots_[place].root != kNoWay) place = (place + 1) & mask_;
      slots_[place] = slot;
    }
  }

  static constexpr size_t kSmall = 1 << 15;

  std::vector<TableSlot> slots_;
  size_t mask_ = 0;
  int shift_ = 0;
  size_t room_ = 0;
};

}  // namespace shunt::search::internal
