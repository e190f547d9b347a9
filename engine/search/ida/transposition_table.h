// What IDA* remembers of the positions that it has expanded.
//
// A way is passed over only for a dominant one that the iteration is sure to follow: one that is
// cheaper, or that it has already searched. An equally cheap way that an earlier iteration stored
// will not do, since it may lie below the very position that it dominates.
//
// Passing over dearer ways closes every cycle, so a table that holds every position lets the search
// run dry. Forgetting a position only costs time.

#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

#include "../objective.h"
#include "../positions/visited.h"
#include "../positions/way.h"
#include "options.h"

namespace shunt::search::internal {

template <typename State>
class TranspositionTable {
 public:
  static constexpr bool kIsPossible = Identifiable<State> && OwnHash<State>;

  explicit TranspositionTable(const IdaOptions& options) : max_bytes_(options.table_bytes) {
    if (kIsPossible && max_bytes_ > 0) shards_ = std::vector<Shard>(kShards);
  }

  [[nodiscard]] bool enabled() const { return !shards_.empty(); }
  void BeginIteration() { ++iteration_; }
  // Call this before a second thread uses the table.
  void Share() { is_shared_ = true; }

  // Notes the way, and returns whether it must be searched.
  [[gnu::noinline]] bool Enter(const Way<State>& way, size_t state_bytes) {
    Shard& shard = ShardOf(way);
    const auto lock = Lock(shard);
    Records& records = shard.records;
    const size_t bytes_before = records.bytes();
    Way<State> fresh = way;
    const uint32_t dominant = records.Offer(
        fresh, state_bytes, [] { return true; },
        [&](uint32_t number) { records[number].total = kInfinity<Value>; });
    if (dominant == kNoWay) {
      bytes_ += records.bytes() - bytes_before;
      if (bytes_ > max_bytes_ || records.Exceeds(max_bytes_)) ForgetHalf(records, state_bytes);
      return true;
    }
    Record& record = records[dominant];
    if (record.searched_in == iteration_ || Objective<State>::IsLess(record.total, way.total))
      return false;
    // The way takes the record's place, so that its own repeats are seen.
    record.used = way.used;
    return true;
  }

  // Notes that the way has been searched in vain.
  [[gnu::noinline]] void Leave(const Way<State>& way) {
    Shard& shard = ShardOf(way);
    const auto lock = Lock(shard);
    const uint32_t dominant = shard.records.FindDominant(way);
    if (dominant != kNoWay && way.Dominates(shard.records[dominant]))
      shard.records[dominant].searched_in = iteration_;
  }

 private:
  using Value = typename Way<State>::Value;

  struct Record : Way<State> {
    uint64_t searched_in = 0;  // The iteration that last searched the way in vain.
  };
  using Records = Visited<State, Record>;
  struct alignas(64) Shard {
    std::mutex mutex;
    Records records;
  };

  static constexpr size_t kShards = 32;

  // The tables' own slots use the low bits.
  Shard& ShardOf(const Way<State>& way) { return shards_[(way.hash >> 32) % kShards]; }

  std::unique_lock<std::mutex> Lock(Shard& shard) const {
    return is_shared_ ? std::unique_lock(shard.mutex) : std::unique_lock<std::mutex>();
  }

  // The dearer half goes, since those positions have the least below them.
  void ForgetHalf(Records& records, size_t state_bytes) {
    Records old = std::exchange(records, {});
    std::vector<std::pair<Value, uint32_t>> by_cost;
    by_cost.reserve(old.size());
    for (uint32_t number = 0; number < old.size(); ++number)
      by_cost.emplace_back(old[number].total, number);
    std::ranges::nth_element(by_cost, by_cost.begin() + old.size() / 2);
    by_cost.resize(old.size() / 2);
    for (const auto& [total, number] : by_cost) {
      const auto is_wanted = [cost = total] { return cost < kInfinity<Value>; };
      const uint32_t place = records.size();
      records.Offer(old[number], state_bytes, is_wanted, [](uint32_t /*replaced*/) {});
      if (records.size() > place) records[place].searched_in = old[number].searched_in;
    }
    bytes_ += records.bytes() - old.bytes();
  }

  size_t max_bytes_;
  std::atomic<size_t> bytes_ = 0;
  std::vector<Shard> shards_;
  uint64_t iteration_ = 0;
  bool is_shared_ = false;
};

}  // namespace shunt::search::internal
