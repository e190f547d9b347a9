#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "random.h"

namespace shunt::search::internal {

// Remembers positions that were searched in vain, and the least that an answer from each may cost.
// Keys are stored whole, so a hit is a proof; a newcomer simply evicts whatever holds its place.
template <typename Key, typename Value>
class TranspositionTable {
 public:
  explicit TranspositionTable(size_t max_bytes)
      : max_entries_(std::bit_floor(max_bytes / sizeof(Entry))) {}

  [[nodiscard]] bool enabled() const { return max_entries_ > 0; }
  [[nodiscard]] bool empty() const { return entries_.empty(); }

  // That cost if it is over the allowance, and otherwise 0. `make_key` is seldom called.
  Value CostOver(Value allowance, uint64_t hash, auto make_key) {
    const size_t place = PlaceOf(hash);
    const auto lock = Lock(place);
    const Entry& entry = entries_[place];
    return entry.hash == hash && entry.cost > allowance && entry.key == make_key() ? entry.cost : 0;
  }

  void Record(uint64_t hash, const Key& key, Value cost) {
    // Starting small spares a short search from clearing megabytes.
    if (locks_ == nullptr && ++recorded_ > entries_.size()) {
      Resize(std::max(kFirstEntries, kGrowth * entries_.size()));
    }
    const size_t place = PlaceOf(hash);
    const auto lock = Lock(place);
    entries_[place] = {hash, key, cost};
  }

  // Call before a second thread uses the table.
  void Share() {
    if (locks_ != nullptr) return;
    Resize(max_entries_);
    locks_ = std::make_unique<Locks>();
  }

 private:
  struct Entry {
    uint64_t hash = 0;
    Key key{};
    Value cost = 0;
  };
  using Locks = std::array<std::mutex, 1024>;

  static constexpr size_t kFirstEntries = 16;
  static constexpr size_t kGrowth = 8;

  [[nodiscard]] size_t PlaceOf(uint64_t hash) const { return Mix(hash) & (entries_.size() - 1); }

  std::unique_lock<std::mutex> Lock(size_t place) {
    if (locks_ == nullptr) return {};
    return std::unique_lock((*locks_)[place % locks_->size()]);
  }

  void Resize(size_t size) {
    size = std::min(size, max_entries_);
    if (size == entries_.size()) return;
    for (Entry& entry : std::exchange(entries_, std::vector<Entry>(size))) {
      if (entry.cost > 0) entries_[PlaceOf(entry.hash)] = std::move(entry);
    }
  }

  size_t max_entries_;
  size_t recorded_ = 0;
  std::vector<Entry> entries_;
  std::unique_ptr<Locks> locks_;
};

}  // namespace shunt::search::internal
