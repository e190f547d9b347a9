// The best few of a stream of children, each position once. The list is pruned whenever it fills,
// and what ranks worse than the last one kept is then refused without being stored.
//
// Invariant: after Prune() it holds the `width` best distinct positions offered, in the order of
// offering. So the result is the same however the stream is divided and merged. That does not hold
// with resources, where one newcomer can dominate several candidates after others have been cut.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "../budget.h"
#include "../numbers.h"
#include "../positions/table.h"
#include "../positions/way.h"
#include "candidate.h"
#include "selection.h"

namespace shunt::search::internal {

// One thread's limits and scratch space for choosing among candidates, and its record of those that
// it has turned away.
template <typename State>
struct Selection {
  size_t width = 0;
  size_t most_alike = 0;  // How many candidates may have one Likeness.
  Budget* budget = nullptr;
  Losses<State> losses;
  int64_t merged = 0;
  std::vector<Priority> priorities;
};

template <typename State>
class alignas(64) Shortlist {
 public:
  using Rank = typename Child<State>::Rank;

  // The list is pruned when it has this many times the width.
  static constexpr size_t kSlack = 3;
  // A vector needs room for two copies of itself when it grows.
  static constexpr size_t kBytesPerCandidate =
      2 * sizeof(Candidate<State>) + sizeof(Priority) +
      (AnyHash<State> ? PositionTable<State>::kBytesPerKey : 0) + (AnyLikeness<State> ? 32 : 0);

  std::vector<Candidate<State>>& candidates() { return list_; }
  // Nothing that ranks worse can get in.
  [[nodiscard]] Rank cut() const { return cut_rank_; }

  void Clear() {
    list_.clear();
    cut_ = kLast;
    cut_rank_ = kInfinity<Rank>;
    filed_ = next_stop_ = 0;
  }

  // `fill` is given a blank candidate, for a child of this rank and way. Returns false if the child
  // has no chance of a place.
  bool Offer(Rank rank, const Way<State>& way, Selection<State>& selection, auto fill) {
    if (cut_ < PriorityFor(rank, way, 0)) return false;
    if constexpr (AnyHash<State>) table_.Prefetch(static_cast<uint32_t>(way.hash));
    fill(list_.emplace_back());
    if (list_.size() >= next_stop_) [[unlikely]] {
      MergeDuplicates(selection);
      const size_t most = kSlack * selection.width + 8;
      if (list_.size() >= most - most / 8) Prune(selection);
      next_stop_ = AnyHash<State> ? std::min(list_.size() + kBatch, most) : most;
    }
    return true;
  }

  // Leaves only the `width` best candidates.
  [[gnu::noinline]] void Prune(Selection<State>& selection) {
    MergeDuplicates(selection);
    if constexpr (AnyLikeness<State>) {
      if (list_.size() > selection.most_alike) LimitAlike(selection);
    }
    const Priority cut = FindCut(selection);
    if (cut < cut_) {
      cut_ = cut;
      cut_rank_ = list_[static_cast<uint32_t>(cut)].rank;
    }
    auto least_dropped = kInfinity<typename Way<State>::Value>;
    list_.resize(KeepWhere(list_.data(), list_.size(), [&](size_t index) {
      const int stands = list_[index].is_discarded() ? 0 : 1;
      const int is_dropped = stands & static_cast<int>(cut < PriorityAt(index));
      least_dropped =
          std::min(least_dropped, is_dropped != 0 ? list_[index].bound() : least_dropped);
      return stands > is_dropped;
    }));
    selection.losses.NoteDropped(least_dropped);
    filed_ = next_stop_ = 0;
  }

 private:
  // This many candidates wait together for their places in the table to be fetched from memory.
  static constexpr size_t kBatch = 64;
  static constexpr Priority kLast = ~Priority{0};

  // Of equal ranks, the one with the least still to go is first, as in A*. The hash breaks the
  // other ties, so that they favour no branch of the tree, and the index makes each priority
  // unique.
  static Priority PriorityFor(Rank rank, const Way<State>& way, size_t index) {
    uint64_t tie = way.hash >> 32;
    if constexpr (!AnyRank<State> && (AnyBound<State> || AnyEstimate<State>))
      tie = InOrder<uint32_t>(-static_cast<float>(way.total)) >> 12 << 12 | tie >> 20;
    return PriorityOf(rank, tie << 32 | index);
  }
  [[nodiscard]] Priority PriorityAt(size_t index) const {
    return PriorityFor(list_[index].rank, list_[index], index);
  }

  // Files the new candidates in the table.
  [[gnu::noinline, gnu::flatten]] void MergeDuplicates(Selection<State>& selection) {
    if constexpr (AnyHash<State>) {
      if (filed_ == 0) table_.Reset(most_filed_ -= most_filed_ / 16);
      table_.Reserve(list_.size());
      Candidate<State>* const list = list_.data();
      uint32_t filed = filed_;
      bool has_given_up = false;
      for (size_t index = filed, size = list_.size(); index < size; ++index) {
        has_given_up = has_given_up || IsTooLate(index - filed_ + 1, *selection.budget);
        if (has_given_up || FileInTable(list, index, filed, selection)) ++filed;
      }
      list_.resize(filed_ = filed);
      most_filed_ = std::max<size_t>(most_filed_, filed);
    }
  }

  // Compares two ways with one key. If they are known to reach one position the cheaper is better,
  // unless the problem has a Rank.
  static bool IsBetter(const Candidate<State>& a, const Candidate<State>& b) {
    if (Way<State>::kIsConfirmed && !AnyRank<State>) return a.total < b.total;
    return std::pair(a.rank, a.total) < std::pair(b.rank, b.total);
  }

  // Returns whether the newcomer at `index` stays, in which case it is moved to `place`. With
  // resources, all that are not dominated stay. Without, the better of two does.
  bool FileInTable(Candidate<State>* list, size_t index, uint32_t place,
                   Selection<State>& selection) {
    const auto merge = [&](Candidate<State>& loser, const Candidate<State>& winner) {
      selection.losses.NoteMerged(loser.bound(), winner.Dominates(loser));
      ++selection.merged;
      loser.Discard();
    };
    Candidate<State>& newcomer = list[index];
    auto front = table_.FrontOf(newcomer, list);
    const uint32_t earlier = HasResources<State> ? front.FindDominant(newcomer) : front.any();
    if (earlier != kNoWay && (HasResources<State> || !IsBetter(newcomer, list[earlier]))) {
      merge(newcomer, list[earlier]);
      return false;
    }
    if (place < index) list[place] = std::move(newcomer);
    front.Add(place, [&](uint32_t loser) { merge(list[loser], list[place]); });
    return true;
  }

  // Leaves the best few of each Likeness.
  void LimitAlike(Selection<State>& selection) {
    std::vector<std::pair<uint64_t, Priority>> sorted;
    for (size_t index = 0; index < list_.size(); ++index) {
      if (!list_[index].is_discarded())
        sorted.emplace_back(list_[index].likeness, PriorityAt(index));
    }
    std::sort(sorted.begin(), sorted.end());
    for (size_t place = selection.most_alike; place < sorted.size(); ++place) {
      if (sorted[place].first != sorted[place - selection.most_alike].first) continue;
      Candidate<State>& loser = list_[static_cast<uint32_t>(sorted[place].second)];
      selection.losses.NoteMerged(loser.bound(), false);
      ++selection.merged;
      loser.Discard();
    }
  }

  // Returns the priority of the last candidate that there is room for, or kLast if all fit.
  Priority FindCut(Selection<State>& selection) const {
    if (list_.size() <= selection.width) return kLast;
    if (selection.priorities.size() < list_.size()) selection.priorities.resize(list_.size());
    const std::span all(selection.priorities.data(), list_.size());
    size_t standing = all.size();
    for (size_t index = 0; index < all.size(); ++index) {
      const int is_discarded = list_[index].is_discarded() ? 1 : 0;
      // Discarded candidates go last.
      all[index] = PriorityAt(index) | -static_cast<Priority>(is_discarded);
      standing -= is_discarded;
    }
    return standing > selection.width ? Select(all, selection.width - 1) : kLast;
  }

  std::vector<Candidate<State>> list_;
  Priority cut_ = kLast;
  Rank cut_rank_ = kInfinity<Rank>;
  PositionTable<State> table_;
  uint32_t filed_ = 0;     // How many of the first candidates are in the table.
  size_t most_filed_ = 0;  // The recent peak of `filed_`, which sizes the table.
  size_t next_stop_ = 0;   // The size at which the list is next merged or pruned.
};

}  // namespace shunt::search::internal
