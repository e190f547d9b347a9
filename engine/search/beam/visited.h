#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "../numbers.h"
#include "candidate.h"

namespace shunt::search::internal {

// The least cost at which earlier layers kept each position. When it is full it forgets them all.
template <typename Entry>
class Visited {
 public:
  using Value = typename Entry::Value;
  using Proof = typename Entry::Proof;

  // Each position also takes `key_bytes` outside its slot.
  void Reset(size_t max_bytes, size_t key_bytes) {
    max_slots_ = std::bit_floor(std::max(max_bytes / (sizeof(Slot) + key_bytes / 2), kFirstSlots));
    Clear();
  }

  [[nodiscard]] bool Dominates(const Entry& entry) const {
    const size_t place = PlaceOf(entry.hash, entry.identity);
    return place != kNowhere && slots_[place].total <= entry.total;
  }

  void Add(uint64_t hash, Proof identity, Value total) {
    if (2 * ++count_ > slots_.size()) Grow();
    Put({hash, total, std::move(identity)});
  }

 private:
  static constexpr Value kVacant = kInfinity<Value>;
  static constexpr size_t kFirstSlots = 64;
  static constexpr size_t kNowhere = kInfinity<size_t>;

  struct Slot {
    uint64_t hash = 0;
    Value total = kVacant;
    [[no_unique_address]] Proof identity;
  };

  void Clear() {
    slots_.assign(kFirstSlots, {});
    count_ = 0;
  }

  // The position's slot, or else a vacant one.
  [[nodiscard]] size_t PlaceOf(uint64_t hash, const Proof& identity) const {
    const size_t mask = slots_.size() - 1;
    int alike = 0;
    size_t place = hash & mask;
    for (; slots_[place].total != kVacant; place = (place + 1) & mask) {
      if (slots_[place].hash != hash) continue;
      if (slots_[place].identity == identity) break;
      if (++alike == kMostAlike) return kNowhere;
    }
    return place;
  }

  void Put(Slot slot) {
    const size_t place = PlaceOf(slot.hash, slot.identity);
    if (place != kNowhere) slots_[place] = std::move(slot);
  }

  void Grow() {
    if (slots_.size() == max_slots_) return Clear();
    for (Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.total != kVacant) Put(std::move(slot));
    }
  }

  size_t max_slots_ = 0;
  size_t count_ = 0;
  std::vector<Slot> slots_;
};

}  // namespace shunt::search::internal
