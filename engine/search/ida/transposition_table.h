// What IDA* remembers of the positions that it has expanded.
//
// A position is passed over if it has been reached more cheaply, or one that dominates it has been
// reached, since the search follows that way too. That closes every cycle, so a table that holds
// every position lets the search run dry. It is also passed over if it has been searched from the
// same cost, and all below it was over the limit.
//
// Invariant: every answer that is not known to be beaten has a position that was cut off, and no
// entry on the cheapest known way to that position has a `least_answer` above the cut. Identities
// are stored whole, so a hit is a proof, and forgetting an entry only costs time.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "../copies.h"
#include "../objective.h"
#include "../random.h"

namespace shunt::search::internal {

template <typename State>
class TranspositionTable {
 public:
  using Value = typename Objective<State>::Value;

  static constexpr bool kIsPossible = Identifiable<State> && OwnHash<State>;

  TranspositionTable(size_t max_bytes, State& start) {
    if (!kIsPossible || max_bytes == 0) return;
    const size_t entry_bytes = sizeof(Entry) + Identity<State>::BytesElsewhere(start);
    max_buckets_ = std::bit_floor(max_bytes / entry_bytes / kBucketSize);
    // Starting small spares a short search from clearing megabytes.
    Resize(1);
  }

  [[nodiscard]] bool enabled() const { return max_buckets_ > 0; }

  // Notes that the position is reached at this cost. Returns the least that an answer by this way
  // may cost, which is infinite if there is a cheaper way.
  [[gnu::noinline]] Value Enter(State& state, Value cost) {
    const uint64_t hash = Mix(state.Hash());
    const auto lock = Lock(hash);
    Entry* entry = Find(hash, state);
    if (HasResources<State> && IsDominated(hash, state, cost, entry)) return kInfinity<Value>;
    if (entry == nullptr) {
      Vacancy(hash) = {hash, cost, cost, Identity<State>(state)};
    } else if (cost < entry->cost) {
      entry->cost = entry->least_answer = cost;
    } else {
      return cost == entry->cost ? entry->least_answer : kInfinity<Value>;
    }
    return cost;
  }

  // Notes that the position has been searched in vain from this cost.
  [[gnu::noinline]] void Leave(State& state, Value cost, Value least_answer) {
    const uint64_t hash = Mix(state.Hash());
    const auto lock = Lock(hash);
    Entry* entry = Find(hash, state);
    if (entry != nullptr && entry->cost == cost) entry->least_answer = least_answer;
  }

  // Call this before a second thread uses the table.
  void Share() {
    if (locks_ != nullptr || !enabled()) return;
    Resize(max_buckets_);
    locks_ = std::make_unique<Locks>();
  }

 private:
  struct Entry {
    uint64_t hash = 0;
    Value cost = kInfinity<Value>;  // The cheapest way here. It is infinite in a vacant entry.
    Value least_answer = 0;
    [[no_unique_address]] Identity<State> identity;

    [[nodiscard]] bool vacant() const { return cost == kInfinity<Value>; }
  };
  using Locks = std::array<std::mutex, 1024>;

  static constexpr size_t kBucketSize = 8;
  static constexpr size_t kGrowth = 4;

  [[nodiscard]] size_t buckets() const { return entries_.size() / kBucketSize; }

  // Its vacant entries come last.
  std::span<Entry> BucketOf(uint64_t hash) {
    return std::span(entries_).subspan((hash & (buckets() - 1)) * kBucketSize, kBucketSize);
  }

  std::unique_lock<std::mutex> Lock(uint64_t hash) {
    if (locks_ == nullptr) return {};
    return std::unique_lock((*locks_)[(hash & (buckets() - 1)) % locks_->size()]);
  }

  Entry* Find(uint64_t hash, State& state) {
    for (Entry& entry : BucketOf(hash)) {
      if (entry.vacant()) break;
      if (entry.hash == hash && entry.identity.Matches(state)) return &entry;
    }
    return nullptr;
  }

  bool IsDominated(uint64_t hash, State& state, Value cost, const Entry* own) {
    return std::ranges::any_of(BucketOf(hash), [&](const Entry& entry) {
      return &entry != own && entry.cost <= cost && entry.hash == hash &&
             entry.identity.Dominates(state);
    });
  }

  // Nothing is forgotten while the table can grow. After that the dearest position of the bucket
  // is, since it has the least below it.
  Entry& Vacancy(uint64_t hash) {
    const auto could_spread = [&] {
      return std::ranges::any_of(BucketOf(hash),
                                 [&](const Entry& entry) { return entry.hash != hash; });
    };
    while (!BucketOf(hash).back().vacant() && buckets() < max_buckets_ && could_spread())
      Resize(kGrowth * buckets());
    return *std::ranges::max_element(BucketOf(hash), {}, &Entry::cost);
  }

  void Resize(size_t wanted) {
    const size_t size = std::min(wanted, max_buckets_) * kBucketSize;
    if (size == entries_.size()) return;
    for (Entry& entry : std::exchange(entries_, std::vector<Entry>(size))) {
      if (!entry.vacant())
        *std::ranges::find_if(BucketOf(entry.hash), &Entry::vacant) = std::move(entry);
    }
  }

  size_t max_buckets_ = 0;
  std::vector<Entry> entries_;
  std::unique_ptr<Locks> locks_;
};

}  // namespace shunt::search::internal
