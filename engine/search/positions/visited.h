// The ways that a search has met, stored beside their PositionTable.

#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "blocks.h"
#include "table.h"
#include "way.h"

namespace shunt::search::internal {

// A `Record` is a Way and whatever else the search keeps of it. They are numbered in their order.
template <typename State, typename Record = Way<State>>
class Visited {
 public:
  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(records_.size()); }
  Record& operator[](uint32_t number) { return records_[number]; }
  [[nodiscard]] bool Exceeds(size_t max_bytes) const {
    return bytes() > max_bytes || size() >> 31 > 0;
  }
  [[nodiscard]] size_t bytes() const {
    return size() * sizeof(Record) + key_bytes_ + keys_ * PositionTable<State>::kBytesPerKey;
  }

  // These fetch from memory what an offer will read: first the slot, and once that is in, its
  // record.
  void Prefetch(uint64_t hash) const { table_.Prefetch(static_cast<uint32_t>(hash)); }
  void PrefetchRecord(uint64_t hash) const {
    if (size() > 0)
      __builtin_prefetch(&records_[std::min(table_.Peek(static_cast<uint32_t>(hash)), size() - 1)]);
  }

  uint32_t FindDominant(const Way<State>& way) { return table_.FindDominant(way, records_); }

  // Returns the number of a record that dominates the way, or else kNoWay. In that case it moves
  // the way to a new record if `is_wanted` says so, and calls `drop` with the number of each that
  // this replaces. `state_bytes` is what the position allocates.
  uint32_t Offer(Way<State>& way, size_t state_bytes, auto is_wanted, auto drop) {
    auto front = table_.FrontOf(way, records_);
    const uint32_t dominant = front.FindDominant(way);
    if (dominant != kNoWay || !is_wanted()) return dominant;
    keys_ += front.any() == kNoWay ? 1 : 0;
    Append(way, state_bytes);
    front.Add(size() - 1, drop);
    table_.Reserve(keys_);
    return kNoWay;
  }

  // Adds a way that has no hash, and so is never compared.
  void Append(Way<State>& way, size_t state_bytes) {
    key_bytes_ += way.identity.BytesElsewhere(state_bytes);
    static_cast<Way<State>&>(records_.Add()) = std::move(way);
  }

 private:
  PositionTable<State> table_;
  Blocks<Record, 1 << 22> records_;
  size_t keys_ = 0;
  size_t key_bytes_ = 0;
};

}  // namespace shunt::search::internal
