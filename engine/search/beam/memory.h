// What a pass of the beam remembers of its earlier layers. It remembers only as much as pays:
//   - With a Key, a sample of the positions shows whether repeats are common. If they are, it keeps
// every position.
//   - With only a Hash it keeps nothing, since a coarse one would pass off new positions as
//   repeats.
//   - For a pass that has walked in circles, it keeps every position in either case.

#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "../budget.h"
#include "../positions/visited.h"
#include "../positions/way.h"
#include "candidate.h"

namespace shunt::search::internal {

// Sees a beam that comes back again and again to one set of positions, and is no nearer its goal.
// The set that it looks for is renewed at each power of two (Brent, 1980).
class CycleDetector {
 public:
  // `signature` stands for the set, and `to_go` is the least guess at what its positions have left.
  void NoteLayer(uint64_t signature, double to_go) {
    if (signature == signature_ && to_go >= to_go_) ++returns_;
    if (is_circling() || !std::has_single_bit(++layers_)) return;
    signature_ = signature;
    to_go_ = to_go;
    returns_ = 0;
  }

  [[nodiscard]] bool is_circling() const { return returns_ >= 4; }

 private:
  uint64_t layers_ = 0;
  uint64_t signature_ = 0;
  double to_go_ = 0;
  int returns_ = 0;
};

template <typename State>
class Memory {
 public:
  using Rank = typename Child<State>::Rank;

  Memory(bool is_wanted, size_t max_bytes, Budget& budget)
      : is_wanted_(AnyHash<State> && is_wanted), max_bytes_(max_bytes), budget_(budget) {}

  void BeginPass() {
    if (visited_.size() > 0) visited_ = {};
    cycles_ = {};
  }
  [[nodiscard]] bool is_circling() const { return cycles_.is_circling(); }
  // `is_needed` says that the next pass repeats one that walked in circles. With a Key, all later
  // passes then keep every position too.
  void KeepAll(bool is_needed) {
    has_circled_ = has_circled_ || is_needed;
    must_keep_all_ = Way<State>::kIsConfirmed ? has_circled_ : is_needed;
    keeps_all_ = must_keep_all_ || (Way<State>::kIsConfirmed && keeps_all_);
  }
  [[nodiscard]] bool has_trusted_hash() const { return !Way<State>::kIsConfirmed && has_circled_; }

  static bool IsSampled(const Way<State>& way) {
    return Way<State>::kIsConfirmed && (way.hash >> 32) % kSample == 0;
  }

  // Whether an earlier layer had as good a way. Several threads may ask at once.
  bool HasBeaten(const Way<State>& way) {
    return Keeps(way) && visited_.FindDominant(way) != kNoWay;
  }

  void Add(const Way<State>& way, size_t state_bytes) {
    if (!Keeps(way)) return;
    if (visited_.Exceeds(max_bytes_)) visited_ = {};
    Way<State> copy = way;
    visited_.Offer(
        copy, state_bytes, [] { return true; }, [](uint32_t /*replaced*/) {});
  }

  // `repeats` is how many sampled ways would have had a place in the layer, had they been new.
  void AddLayer(const std::vector<Candidate<State>>& layer, int64_t repeats, size_t state_bytes) {
    if (!is_wanted_ || layer.empty()) return;
    uint64_t signature = 0;
    double least_to_go = kInfinity<double>;
    for (size_t count = 0; const Candidate<State>& kept : layer) {
      if (IsTooLate(++count, budget_)) return;
      Add(kept, state_bytes);
      sampled_ += IsSampled(kept) ? 1 : 0;
      signature += kept.hash;
      least_to_go = std::min(least_to_go, static_cast<double>(kept.rank) -
                                              (kRankIsToGo ? 0 : static_cast<double>(kept.total)));
    }
    if (must_keep_all_) return;
    cycles_.NoteLayer(signature, least_to_go);
    repeats_ += repeats;
    if (sampled_ < kTrial) return;
    keeps_all_ = kRare * repeats_ >= sampled_;
    sampled_ = repeats_ = 0;
  }

 private:
  static constexpr uint64_t kSample = 16;  // One position in this many is sampled.
  static constexpr int64_t kTrial = 128;   // What to keep is decided again after this many samples.
  static constexpr int64_t kRare = 16;     // Repeats are rare below one in this many.
  // A Score that rises is progress, but a Cost that rises is not.
  static constexpr bool kRankIsToGo = AnyRank<State> || AnyScore<State>;

  [[nodiscard]] bool Keeps(const Way<State>& way) const {
    return AnyHash<State> && is_wanted_ && (keeps_all_ || IsSampled(way));
  }

  bool is_wanted_;
  size_t max_bytes_;
  Budget& budget_;
  bool keeps_all_ = Way<State>::kIsConfirmed;
  bool must_keep_all_ = false;
  bool has_circled_ = false;
  int64_t sampled_ = 0;
  int64_t repeats_ = 0;
  Visited<State> visited_;
  CycleDetector cycles_;
};

}  // namespace shunt::search::internal
