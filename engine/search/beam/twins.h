// Finds, among a layer's candidates, those that another way to the same position makes needless.

#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "../copies.h"
#include "../numbers.h"

namespace shunt::search::internal {

template <typename Entry>
class Twins {
 public:
  using Value = typename Entry::Value;

  // Strikes out the needless. Returns the least bound of those that are not proved to be so.
  Value Strike(std::span<Entry> entries) {
    places_.assign(std::bit_ceil(2 * entries.size()), kNone);
    if constexpr (Entry::kHasResources) next_.resize(entries.size());
    Value unproved = kInfinity<Value>;
    for (uint32_t index = 0; index < entries.size(); ++index) {
      uint32_t* place = PlaceOf(entries[index], entries);
      if (place == nullptr) continue;
      if constexpr (Entry::kHasResources) {
        JoinFront(*place, index, entries);
      } else if (*place == kNone) {
        *place = index;
      } else {
        unproved = std::min(unproved, Contest(*place, index, entries));
      }
    }
    return unproved;
  }

 private:
  static constexpr uint32_t kNone = kInfinity<uint32_t>;

  // The place in the index of the entry's twin, or else a vacant one. Null if too many are alike.
  uint32_t* PlaceOf(const Entry& entry, std::span<const Entry> entries) {
    const size_t mask = places_.size() - 1;
    int compared = 0;
    size_t probe = entry.hash & mask;
    for (; places_[probe] != kNone; probe = (probe + 1) & mask) {
      const Entry& other = entries[places_[probe]];
      if (other.hash != entry.hash) continue;
      if (other.identity.HasKeyOf(entry.identity)) break;
      if (++compared == kMostCompared) return nullptr;
    }
    return &places_[probe];
  }

  // Of two ways to one position, the better ranked stays, or else the first. Nothing is lost only
  // if the two are known to be one position, and the winner costs no more.
  static Value Contest(uint32_t& winner, uint32_t loser, std::span<Entry> entries) {
    if (std::pair(entries[loser].rank, entries[loser].total) <
        std::pair(entries[winner].rank, entries[winner].total))
      std::swap(winner, loser);
    entries[loser].Strike();
    const bool is_proved = Entry::kConfirms && entries[winner].total <= entries[loser].total;
    return is_proved ? kInfinity<Value> : entries[loser].bound();
  }

  // The entries with one key form a list from `head`, in which none dominates another.
  void JoinFront(uint32_t& head, uint32_t index, std::span<Entry> entries) {
    const auto dominates = [](const Entry& a, const Entry& b) {
      return a.total <= b.total && a.identity.UsesNoMoreThan(b.identity);
    };
    uint32_t* link = &head;
    for (int compared = 0; *link != kNone && compared < kMostCompared; ++compared) {
      if (dominates(entries[*link], entries[index])) return entries[index].Strike();
      if (dominates(entries[index], entries[*link])) {
        entries[*link].Strike();
        *link = next_[*link];
      } else {
        link = &next_[*link];
      }
    }
    next_[index] = std::exchange(head, index);
  }

  std::vector<uint32_t> places_;  // An open-addressed index into the entries.
  std::vector<uint32_t> next_;    // By entry, the next of its list.
};

}  // namespace shunt::search::internal
