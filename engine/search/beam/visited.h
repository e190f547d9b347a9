#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace shunt::search::internal {

// The least cost at which earlier layers kept each position. When it is full it forgets them all.
template <typename Value>
class Visited {
 public:
  explicit Visited(size_t max_bytes)
      : max_slots_(std::bit_floor(std::max(max_bytes / sizeof(Slot), kFirstSlots))) {
    Clear();
  }

  void Clear() {
    slots_.assign(kFirstSlots, {});
    count_ = 0;
  }

  [[nodiscard]] bool Dominates(uint64_t hash, Value total) const {
    return slots_[PlaceOf(hash)].total <= total;
  }

  void Add(uint64_t hash, Value total) {
    if (2 * ++count_ > slots_.size()) Grow();
    slots_[PlaceOf(hash)] = {hash, total};
  }

 private:
  static constexpr Value kVacant = std::numeric_limits<Value>::max();
  static constexpr size_t kFirstSlots = 64;

  struct Slot {
    uint64_t hash = 0;
    Value total = kVacant;
  };

  [[nodiscard]] size_t PlaceOf(uint64_t hash) const {
    const size_t mask = slots_.size() - 1;
    size_t place = hash & mask;
    while (slots_[place].total != kVacant && slots_[place].hash != hash) place = (place + 1) & mask;
    return place;
  }

  void Grow() {
    if (slots_.size() == max_slots_) return Clear();
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.total != kVacant) slots_[PlaceOf(slot.hash)] = slot;
    }
  }

  size_t max_slots_;
  size_t count_ = 0;
  std::vector<Slot> slots_;
};

}  // namespace shunt::search::internal
