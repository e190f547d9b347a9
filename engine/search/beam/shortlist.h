// The best few of a stream of children, each position once. The list is pruned whenever it fills,
// and what ranks worse than the last one kept is then refused without being stored.
//
// Invariant: after Prune() it holds the `quota` best distinct positions offered, in the order of
// offering. So the result is the same however the stream is divided and merged.

#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "../random.h"

namespace shunt::search::internal {

template <typename Value, typename Rank, typename Move, bool kBounded>
struct Candidate {
  struct Nothing {
    Nothing() = default;
    explicit Nothing(Value /*bound*/) {}
  };
  using Bound = std::conditional_t<kBounded, Value, Nothing>;

  Rank rank;
  uint64_t hash;  // Mixed. It also breaks ties, so that they favour no branch of the tree.
  Value total;
  [[no_unique_address]] Bound to_beat;
  uint32_t parent;
  Move move;

  [[nodiscard]] Value bound() const {
    if constexpr (kBounded) {
      return to_beat;
    } else {
      return total;
    }
  }
};

template <typename Entry, bool kHasTwins>
class alignas(64) Shortlist {
 public:
  using Rank = decltype(Entry::rank);
  using Value = decltype(Entry::total);
  using Key = std::pair<Rank, uint64_t>;

  // One for each thread.
  struct Scratch {
    std::vector<uint32_t> places;  // An open-addressed index into the entries.
    std::vector<Key> keys;
  };

  // A list is pruned when it has this many times its quota.
  static constexpr size_t kSlack = 3;
  // With its share of a Scratch.
  static constexpr size_t kBytesPerPlace =
      kSlack * (sizeof(Entry) + sizeof(Key) + 4 * sizeof(uint32_t));
  static constexpr Value kNoBound = std::numeric_limits<Value>::max();

  void Reset(size_t quota) {
    quota_ = quota;
    limit_ = kSlack * quota + 8;
    if (entries_.capacity() > 2 * limit_) entries_ = std::vector<Entry>();
    entries_.clear();
    cut_ = {kWorstRank, std::numeric_limits<uint64_t>::max()};
    least_dropped_ = kNoBound;
  }

  // Nothing that ranks worse can get in.
  [[nodiscard]] Rank cut() const { return cut_.first; }
  // The least bound of those that did not fit.
  [[nodiscard]] Value least_dropped() const { return least_dropped_; }
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  // Returns whether the cut may have moved.
  bool Offer(const Entry& entry, Scratch& scratch) {
    if (Less(cut_, KeyOf(entry))) {
      least_dropped_ = std::min(least_dropped_, entry.bound());
      return false;
    }
    if (entries_.size() == entries_.capacity())
      entries_.reserve(std::min(2 * entries_.size() + 8, limit_));
    entries_.push_back(entry);
    if (entries_.size() < limit_) return false;
    Prune(scratch);
    return true;
  }

  // Leaves only the best.
  [[gnu::noinline]] void Prune(Scratch& scratch) {
    if constexpr (kHasTwins) DropTwins(scratch.places);
    if (entries_.size() <= quota_) return;
    scratch.keys.resize(entries_.size());
    std::transform(entries_.begin(), entries_.end(), scratch.keys.begin(), KeyOf);
    cut_ = Select(scratch.keys, quota_ - 1);
    KeepIf([this](const Entry& entry) {
      const bool dropped = Less(cut_, KeyOf(entry));
      least_dropped_ = std::min(least_dropped_, dropped ? entry.bound() : kNoBound);
      return !dropped;
    });
  }

 private:
  static constexpr uint32_t kNone = std::numeric_limits<uint32_t>::max();
  static constexpr Rank kWorstRank = std::numeric_limits<Rank>::has_infinity
                                         ? std::numeric_limits<Rank>::infinity()
                                         : std::numeric_limits<Rank>::max();

  static Key KeyOf(const Entry& entry) { return {entry.rank, entry.hash}; }

  // This and the two below take no branch on the keys, since none could be predicted.
  static bool Less(const Key& a, const Key& b) {
    const int tie = static_cast<int>(a.first == b.first) & static_cast<int>(a.second < b.second);
    return (static_cast<int>(a.first < b.first) | tie) != 0;
  }

  void KeepIf(auto keep) {
    size_t kept = 0;
    for (const Entry& entry : entries_) {
      const bool wanted = keep(entry);
      entries_[kept] = entry;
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

  // Of several ways to one position, the best stays, or else the first.
  void DropTwins(std::vector<uint32_t>& places) {
    places.assign(std::bit_ceil(2 * entries_.size()), kNone);
    const size_t mask = places.size() - 1;
    for (uint32_t index = 0; index < entries_.size(); ++index) {
      Entry& entry = entries_[index];
      size_t probe = entry.hash & mask;
      while (places[probe] != kNone && entries_[places[probe]].hash != entry.hash)
        probe = (probe + 1) & mask;
      if (places[probe] != kNone) {
        Entry& twin = entries_[places[probe]];
        const bool wins = std::pair(entry.rank, entry.total) < std::pair(twin.rank, twin.total);
        (wins ? twin : entry).parent = kNone;
        if (!wins) continue;
      }
      places[probe] = index;
    }
    KeepIf([](const Entry& entry) { return entry.parent != kNone; });
  }

  std::vector<Entry> entries_;
  size_t quota_ = 0;
  size_t limit_ = 0;
  Key cut_;
  Value least_dropped_ = kNoBound;
};

}  // namespace shunt::search::internal
