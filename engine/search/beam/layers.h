// One step of SolveByBeam: from a layer to the best of its children.
//
// Each thread takes a run of the parents, its *lane*. Children are filed by hash into *shards*,
// each of which keeps an equal part of the width, so the threads can share the choosing too.
//
// Invariant: the shards depend on the width alone, and each Shortlist's result is the same however
// its stream is divided. So the number of threads never changes a layer. With resources it would,
// so under a work limit those problems get one lane.

#pragma once

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "../audit.h"
#include "../budget.h"
#include "../copies.h"
#include "../moves/child.h"
#include "../moves/visited.h"
#include "../objective.h"
#include "../random.h"
#include "../result.h"
#include "../workers.h"
#include "candidate.h"
#include "detour.h"
#include "options.h"
#include "shortlist.h"
#include "tree.h"

namespace shunt::search::internal {

template <typename State>
class Layers {
 public:
  using Move = typename State::Move;
  using Value = typename Child<State>::Value;

  struct Step {
    int64_t parents = 0;  // The number that were expanded.
    int64_t children = 0;
    Losses<Value> losses;
    Value answer = kInfinity<Value>;  // The best that beats the incumbent.
    uint32_t start = 0;
    std::vector<Move> moves;
  };

  Layers(const BeamSettings& settings, Budget& budget)
      : turns_(settings.turns),
        most_alike_(settings.most_alike.value_or(kInfinity<int>)),
        remembers_(AnyHash<State> && settings.remember && !settings.turns),
        total_only_rises_(!Objective<State>::kMaximises && !settings.turns),
        memory_bytes_(settings.memory_bytes),
        budget_(budget),
        own_workers_(settings.workers == nullptr ? settings.threads : 1),
        workers_(settings.workers == nullptr ? own_workers_ : *settings.workers),
        lanes_(workers_.count()) {}

  // Whether a Child's bound() holds.
  [[nodiscard]] bool bounded() const { return AnyBound<State> || total_only_rises_; }
  // Whether positions whose least bound is this may lead to something better than the incumbent.
  [[nodiscard]] bool MayBeat(Value least, Value incumbent) const {
    return least < (bounded() ? incumbent : kInfinity<Value>);
  }
  [[nodiscard]] int depth() const { return tree_.depth(); }
  [[nodiscard]] size_t size() const { return tree_.leaves(); }

  // The first layer is the starts of these numbers, which must outlive the pass.
  void Reset(std::span<const State> starts, std::span<const uint32_t> numbers,
             std::optional<Detour<Move, Value>> detour = {}) {
    starts_ = starts;
    detour_ = detour;
    tree_.Reset();
    totals_.clear();
    visited_ = {};
    for (Lane& lane : lanes_) lane.walker.Forget(0);
    for (Link& link : tree_.AddLayer(numbers.size())) {
      link.parent = numbers[totals_.size()];
      State start = starts_[link.parent];
      if constexpr (OwnHeapBytes<State>)
        heap_bytes_ = std::max<size_t>(heap_bytes_, start.HeapBytes());
      if constexpr (Entry::kConfirms)
        key_bytes_ = std::max(key_bytes_, Identity<State>::BytesElsewhere(start));
      totals_.push_back(detour ? detour->total : Objective<State>::Total(start));
      if constexpr (OwnHash<State>) {
        if (remembers_) visited_.Add(Mix(start.Hash()), Twin<State>(start), totals_.back());
      }
    }
  }

  // The widest next layer that fits in memory. Half of that is for the layers, a quarter for the
  // tree, an eighth for what is remembered, and an eighth for further threads, so that their number
  // does not change the width.
  [[nodiscard]] size_t MaxWidth() const {
    const size_t states = kWalks ? 0 : 2 * (sizeof(std::optional<State>) + heap_bytes_);
    const size_t for_layers =
        memory_bytes_ / 2 / (states + 2 * BytesPerPlace() + 4 * sizeof(Value));
    // The tree's room is given out slowly, so that the beam narrows rather than stops.
    const size_t room = memory_bytes_ / 4 - std::min(memory_bytes_ / 4, tree_.bytes());
    return std::min({for_layers, room / 4 / sizeof(Link), size_t{1} << 30});
  }

  // Replaces the layer with the best `width` of its children that might beat the incumbent. If the
  // budget ends meanwhile, the parents that are left are skipped, but never all.
  Step Advance(size_t width, Value incumbent, Statistics& statistics) {
    const Clock::time_point begun = Clock::now();
    const int lanes = LanesFor(width);
    // Positions that are alike must meet in one list.
    shards_ = Entry::kHasLikeness
                  ? 1
                  : std::bit_floor(std::clamp<size_t>(width / kWidthPerShard, 1, kMaxShards));
    if constexpr (!kWalks) {
      std::swap(states_, parent_states_);
      if (states_.size() < size()) states_.reserve(std::bit_ceil(size()));
      states_.resize(size());
    }
    workers_.ForEach(lanes, [&](int lane) { Expand(lane, lanes, width, incumbent); });
    workers_.ForEach(lanes, [&](int lane) { Merge(lane, lanes); });
    Step step = Summarise(lanes);
    statistics.work += step.parents;
    statistics.children += step.children;
    statistics.width = std::max(statistics.width, static_cast<int64_t>(size()));
    statistics.threads = std::max(statistics.threads, lanes);

    size_t survivors = 0;
    for (const List& list : lanes_[0].lists) survivors += list.entries().size();
    const size_t parents = size();
    const std::span<Link> links = tree_.AddLayer(survivors);
    totals_.resize(survivors);
    workers_.ForEach(lanes, [&](int lane) {
      FileByParent(parents * lane / lanes, parents * (lane + 1) / lanes, links,
                   lanes_[lane].places);
    });
    if (remembers_) Remember();
    if (tree_.HasDoubled() || tree_.bytes() > memory_bytes_ / 8) CompactTree();
    time_per_parent_ = (Clock::now() - begun) * lanes / parents;
    return step;
  }

 private:
  using Link = typename Tree<Move>::Link;
  using Rank = typename Child<State>::Rank;
  using Entry = Candidate<State>;
  using List = Shortlist<Entry>;

  // A state that is a few plain words is quicker to copy than to undo.
  static constexpr bool kIsSmall = std::is_trivially_copyable_v<State> && sizeof(State) <= 64;
  // Otherwise each thread walks one state round the tree, if it can.
  static constexpr bool kWalks = HasUndo<State> && !kIsSmall;
  // Hashes spread evenly, so shards this wide keep nearly the same set as one ranking would.
  static constexpr size_t kWidthPerShard = 512;
  static constexpr size_t kMaxShards = 256;

  // One thread's run of the parents.
  struct alignas(64) Lane {
    std::vector<List> lists;  // By shard.
    typename List::Scratch scratch;
    std::vector<uint32_t> places;
    TreeWalker<State> walker;
    std::optional<State> spare;
    int64_t parents = 0;
    int64_t children = 0;
    Rank cut = 0;          // The loosest of its lists' cuts.
    Losses<Value> losses;  // The children that were dropped before any list.
    Value incumbent = 0;   // At the start of the layer.
    Value answer = 0;
    Link answer_link;
    Auditor<State> auditor;
  };

  [[nodiscard]] size_t BytesPerPlace() const {
    return List::kBytesPerPlace + List::kSlack * key_bytes_;
  }

  [[nodiscard]] int LanesFor(size_t width) const {
    constexpr auto kLeastTimePerLane = std::chrono::microseconds(100);
    if (width == 1 || (Entry::kHasResources && budget_.repeatable())) return 1;
    const size_t worthwhile = time_per_parent_ * size() / kLeastTimePerLane;
    const size_t lane_bytes = 2 * width * BytesPerPlace() + sizeof(State) + heap_bytes_;
    return static_cast<int>(std::clamp<size_t>(
        std::min({worthwhile, size(), 1 + memory_bytes_ / 8 / lane_bytes}), 1, lanes_.size()));
  }

  State& StateOf(uint32_t index, Lane& lane) {
    if constexpr (kWalks) {
      return lane.walker.GoTo(tree_, starts_, index);
    } else {
      const Link& link = tree_.At(depth(), index);
      Overwrite(states_[index], depth() == 0 ? starts_[link.parent] : *parent_states_[link.parent]);
      if (depth() > 0) states_[index]->Apply(link.move);
      return *states_[index];
    }
  }

  [[gnu::flatten]] void Expand(int number, int lanes, size_t width, Value incumbent) {
    Lane& lane = lanes_[number];
    lane.lists.resize(shards_);
    for (size_t shard = 0; shard < shards_; ++shard)
      lane.lists[shard].Reset((width + shard) / shards_, most_alike_);
    lane.cut = lane.lists[0].cut();
    lane.parents = lane.children = 0;
    lane.losses = {};
    lane.answer = lane.incumbent = incumbent;
    const bool is_last = (detour_ ? detour_->made : 0) + depth() + 1 == turns_;
    const bool is_confined = detour_ && !detour_->suffix.empty();
    Meter meter(budget_);
    const size_t end = size() * (number + 1) / lanes;
    for (auto index = static_cast<uint32_t>(size() * number / lanes); index < end; ++index) {
      if (!meter.Step() && lane.parents > 0) break;
      ++lane.parents;
      State& parent = StateOf(index, lane);
      const Value so_far = totals_[index];
      uint32_t count = 0;
      const auto visit = [&](const Move& move) {
        if (kComparable<Move> && is_confined && !detour_->Admits(depth(), move)) return;
        if (lane.auditor.IsDue()) [[unlikely]] {
          lane.auditor.AuditOnCopy(parent, move);
        }
        const Link link{index, move};
        // Without a Hash every child counts as a new position.
        const uint64_t serial = uint64_t{index} << 32 | count++;
        Consider(parent, so_far, link, serial, is_last, lane);
      };
      parent.ForEachMove(visit);
      lane.children += count;
    }
  }

  // Makes the child no sooner than it must.
  void Consider(State& parent, Value so_far, const Link& link, uint64_t hash, bool is_last,
                Lane& lane) {
    constexpr bool kChildHashes = OwnHash<State> && !MoveHash<State>;
    constexpr bool kChildLikens = OwnLikeness<State> && !MoveLikeness<State>;
    Child<State> child(parent, link.move, so_far);
    if (child.is_barred()) return;
    if (!Child<State>::kMustBeMade && !IsContender(child, so_far, link, is_last, lane)) return;
    if constexpr (MoveHash<State>) hash = parent.Hash(link.move);
    uint64_t likeness = 0;
    if constexpr (MoveLikeness<State>) likeness = parent.Likeness(link.move);
    if constexpr (Child<State>::kMustBeMade || kChildHashes || kChildLikens || Entry::kConfirms) {
      WithChild(parent, link.move, lane, [&](State& made) {
        if constexpr (Child<State>::kMustBeMade) {
          child.Complete(made);
          if (child.is_barred() || !IsContender(child, so_far, link, is_last, lane)) return;
        }
        if constexpr (kChildHashes) hash = made.Hash();
        if constexpr (kChildLikens) likeness = made.Likeness();
        Offer(child, link, Mix(hash), Twin<State>(made), likeness, lane);
      });
    } else {
      Offer(child, link, Mix(hash), {}, likeness, lane);
    }
  }

  static void WithChild(State& parent, const Move& move, Lane& lane, auto use) {
    if constexpr (kIsSmall) {
      State child = parent;
      child.Apply(move);
      use(child);
    } else if constexpr (kWalks) {
      parent.Apply(move);
      use(parent);
      parent.Undo(move);
    } else {
      Overwrite(lane.spare, parent);
      lane.spare->Apply(move);
      use(*lane.spare);
    }
  }

  // Takes note of an answer, and turns away what is beaten or has no chance of a place.
  bool IsContender(const Child<State>& child, Value so_far, const Link& link, bool is_last,
                   Lane& lane) const {
    if constexpr (!AnyBound<State>) RefuseNegativeCost(bounded() && child.total() < so_far);
    if (is_last || child.is_goal()) [[unlikely]] {
      if (child.total() < lane.answer) {
        lane.answer = child.total();
        lane.answer_link = link;
      }
      return false;
    }
    if (bounded() && child.bound() >= lane.incumbent) return false;
    if (child.rank() <= lane.cut) return true;
    // Most children end here, and a branch is quicker than a store for each.
    if (child.bound() < lane.losses.dropped) [[unlikely]] {
      lane.losses.dropped = child.bound();
    }
    return false;
  }

  void Offer(const Child<State>& child, const Link& link, uint64_t hash, Twin<State> identity,
             uint64_t likeness, Lane& lane) const {
    Entry entry{child.rank(), hash,      child.total(),       typename Entry::Bound(child.bound()),
                link.parent,  link.move, std::move(identity), typename Entry::Likeness(likeness)};
    if (Entry::kMerges && remembers_ && visited_.Dominates(hash, entry.identity, entry.total)) {
      if (!Entry::kConfirms) lane.losses.merged = std::min(lane.losses.merged, entry.bound());
      return;
    }
    // The lists' own indices use the low bits.
    if (lane.lists[(hash >> 32) * shards_ >> 32].Offer(std::move(entry), lane.scratch))
        [[unlikely]] {
      lane.cut = std::ranges::max_element(lane.lists, {}, &List::cut)->cut();
    }
  }

  // Into the first lane's lists, which stay in the order of the parents.
  void Merge(int number, int lanes) {
    typename List::Scratch& scratch = lanes_[number].scratch;
    for (size_t shard = shards_ * number / lanes; shard < shards_ * (number + 1) / lanes; ++shard) {
      List& list = lanes_[0].lists[shard];
      for (int other = 1; other < lanes; ++other) {
        for (const Entry& entry : lanes_[other].lists[shard].entries()) list.Offer(entry, scratch);
      }
      list.Prune(scratch);
    }
  }

  [[nodiscard]] Step Summarise(int lanes) const {
    Step step;
    const Lane* best = lanes_.data();
    for (const Lane& lane : std::span(lanes_).first(lanes)) {
      step.parents += lane.parents;
      step.children += lane.children;
      step.losses.Add(lane.losses);
      for (const List& list : lane.lists) step.losses.Add(list.losses());
      if (lane.answer < best->answer) best = &lane;
    }
    if (best->answer < best->incumbent) {
      step.answer = best->answer;
      std::tie(step.start, step.moves) = tree_.PathTo(best->answer_link.parent);
      step.moves.push_back(best->answer_link.move);
    }
    return step;
  }

  // A counting sort of the survivors whose parents are from `first` up to `end`.
  void FileByParent(uint32_t first, uint32_t end, std::span<Link> links,
                    std::vector<uint32_t>& places) {
    const auto from = [](const List& list, uint32_t parent) {
      return std::ranges::lower_bound(list.entries(), parent, {}, &Entry::parent);
    };
    places.assign(end - first + 1, 0);
    for (const List& list : lanes_[0].lists) {
      places[0] += from(list, first) - list.entries().begin();
      for (const Entry& entry : std::span(from(list, first), from(list, end)))
        ++places[entry.parent - first + 1];
    }
    std::partial_sum(places.begin(), places.end(), places.begin());
    for (const List& list : lanes_[0].lists) {
      for (const Entry& entry : std::span(from(list, first), from(list, end))) {
        const uint32_t place = places[entry.parent - first]++;
        links[place] = {entry.parent, entry.move};
        totals_[place] = entry.total;
      }
    }
  }

  // When its memory is full it forgets them all.
  void Remember() {
    const size_t most = memory_bytes_ / 8 / (Visited<State>::kBytesPerRecord + key_bytes_);
    for (const List& list : lanes_[0].lists) {
      for (const Entry& entry : list.entries()) {
        if (visited_.size() > most) visited_ = {};
        visited_.Add(entry.hash, entry.identity, entry.total);
      }
    }
  }

  void CompactTree() {
    // Copies are made from their parents' copies, whose numbers must stay as they are.
    const int intact_layers = tree_.Compact(kWalks ? depth() : depth() - 1);
    for (Lane& lane : lanes_) lane.walker.Forget(intact_layers);
  }

  std::span<const State> starts_;
  std::optional<Detour<Move, Value>> detour_;
  std::optional<int> turns_;
  size_t most_alike_;
  bool remembers_;
  bool total_only_rises_;
  size_t memory_bytes_;
  size_t heap_bytes_ = 0;  // What one state allocates.
  size_t key_bytes_ = 0;   // What one identity allocates.
  Budget& budget_;
  Workers own_workers_;
  Workers& workers_;

  std::vector<Lane> lanes_;
  size_t shards_ = 1;
  Clock::duration time_per_parent_{};
  Tree<Move> tree_;
  std::vector<Value> totals_;                 // By leaf.
  std::vector<std::optional<State>> states_;  // Likewise, unless it walks.
  std::vector<std::optional<State>> parent_states_;
  Visited<State> visited_;
};

}  // namespace shunt::search::internal
