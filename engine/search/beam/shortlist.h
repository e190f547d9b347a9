// The best few of a stream of children, each position once. The list is pruned whenever it fills,
// and what ranks worse than the last one kept is then refused without being stored.
//
// Invariant: after Prune() it holds the `quota` best distinct positions offered, in the order of
// offering. So the result is the same however the stream is divided and merged. That does not hold
// with resources, where one newcomer can dominate several entries after others have been cut.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "../numbers.h"
#include "../random.h"
#include "candidate.h"
#include "twins.h"

namespace shunt::search::internal {

template <typename Entry>
class alignas(64) Shortlist {
 public:
  using Rank = decltype(Entry::rank);
  using Value = decltype(Entry::total);
  using Key = std::pair<Rank, uint64_t>;

  // One for each thread.
  struct Scratch {
    Twins<Entry> twins;
    std::vector<Key> keys;
    std::vector<std::tuple<uint64_t, Key, size_t>> by_likeness;
  };

  // A list is pruned when it has this many times its quota.
  static constexpr size_t kSlack = 3;
  // With its share of a Scratch.
  static constexpr size_t kBytesPerPlace =
      kSlack *
      (sizeof(Entry) + sizeof(Key) + 5 * sizeof(uint32_t) + (Entry::kHasLikeness ? 32 : 0));

  // At most `most_alike` entries may have one Likeness.
  void Reset(size_t quota, size_t most_alike) {
    most_alike_ = most_alike;
    quota_ = quota;
    limit_ = kSlack * quota + 8;
    if (entries_.capacity() > 2 * limit_) entries_ = std::vector<Entry>();
    entries_.clear();
    cut_ = {kInfinity<Rank>, kInfinity<uint64_t>};
    losses_ = {};
  }

  // Nothing that ranks worse can get in.
  [[nodiscard]] Rank cut() const { return cut_.first; }
  [[nodiscard]] const Losses<Value>& losses() const { return losses_; }
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  // Returns whether the cut may have moved.
  bool Offer(Entry entry, Scratch& scratch) {
    if (Less(cut_, KeyOf(entry, 0))) {
      losses_.dropped = std::min(losses_.dropped, entry.bound());
      return false;
    }
    if (entries_.size() == entries_.capacity())
      entries_.reserve(std::min(2 * entries_.size() + 8, limit_));
    entries_.push_back(std::move(entry));
    if (entries_.size() < limit_) return false;
    Prune(scratch);
    return true;
  }

  // Leaves only the best.
  [[gnu::noinline]] void Prune(Scratch& scratch) {
    const auto stands = [](const Entry& entry, size_t /*index*/) { return !entry.is_struck(); };
    if constexpr (Entry::kMerges) {
      losses_.merged = std::min(losses_.merged, scratch.twins.Strike(entries_));
      KeepIf(stands);
    }
    if constexpr (Entry::kHasLikeness) {
      StrikeCrowds(scratch);
      KeepIf(stands);
    }
    if (entries_.size() <= quota_) return;
    scratch.keys.resize(entries_.size());
    for (size_t index = 0; index < entries_.size(); ++index)
      scratch.keys[index] = KeyOf(entries_[index], index);
    cut_ = Select(scratch.keys, quota_ - 1);
    KeepIf([this](const Entry& entry, size_t index) {
      const bool dropped = Less(cut_, KeyOf(entry, index));
      losses_.dropped = std::min(losses_.dropped, dropped ? entry.bound() : kInfinity<Value>);
      return !dropped;
    });
  }

 private:
  // Different positions can share a rank and a hash only if they have identities. Their places in
  // the list then tell their keys apart.
  static Key KeyOf(const Entry& entry, size_t index) {
    return {entry.rank, Entry::kConfirms ? (entry.hash >> 32 << 32 | index) : entry.hash};
  }

  // This and the two below take no branch on the keys, since none could be predicted.
  static bool Less(const Key& a, const Key& b) {
    const int tie = static_cast<int>(a.first == b.first) & static_cast<int>(a.second < b.second);
    return (static_cast<int>(a.first < b.first) | tie) != 0;
  }

  void KeepIf(auto keep) {
    size_t kept = 0;
    for (size_t index = 0, size = entries_.size(); index < size; ++index) {
      const bool wanted = keep(entries_[index], index);
      if (std::is_trivially_copyable_v<Entry> || (wanted && kept < index))
        entries_[kept] = std::move(entries_[index]);
      kept += wanted ? 1 : 0;
    }
    entries_.resize(kept);
  }

  // The key that sorting would put at `place`, by quickselect. No two keys are equal.
  static Key Select(std::span<Key> keys, size_t place) {
    for (Random random(keys.size());;) {
      const Key pivot = std::exchange(random.Pick(keys), keys.back());
      keys = keys.first(keys.size() - 1);
      size_t lower = 0;
      for (Key& key : keys) {
        const bool is_lower = Less(key, pivot);
        std::swap(key, keys[lower]);
        lower += is_lower ? 1 : 0;
      }
      if (place == lower) return pivot;
      keys = place < lower ? keys.first(lower) : keys.subspan(lower);
      if (place > lower) place -= lower + 1;
    }
  }

  // Leaves the best few of each Likeness.
  void StrikeCrowds(Scratch& scratch) {
    if (entries_.size() <= most_alike_) return;
    auto& sorted = scratch.by_likeness;
    sorted.clear();
    for (size_t index = 0; index < entries_.size(); ++index)
      sorted.emplace_back(entries_[index].likeness, KeyOf(entries_[index], index), index);
    std::ranges::sort(sorted);
    for (size_t place = most_alike_; place < sorted.size(); ++place) {
      if (get<0>(sorted[place]) != get<0>(sorted[place - most_alike_])) continue;
      Entry& entry = entries_[get<2>(sorted[place])];
      entry.Strike();
      losses_.merged = std::min(losses_.merged, entry.bound());
    }
  }

  std::vector<Entry> entries_;
  size_t quota_ = 0;
  size_t most_alike_ = 0;
  size_t limit_ = 0;
  Key cut_;
  Losses<Value> losses_;
};

}  // namespace shunt::search::internal
