// One step of SolveByBeam: from the layer of one turn to that of the next. Each thread expands a
// run of the parents in a Lane of its own.
//
// Invariant: the number of threads never changes a layer. With resources or Turns it would, so
// under a work limit those problems get one lane.

#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "../budget.h"
#include "../copies.h"
#include "../objective.h"
#include "../random.h"
#include "../result.h"
#include "../workers.h"
#include "lane.h"
#include "memory.h"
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
    int64_t parents = 0;  // How many parents were expanded.
    LayerReport report;
    Losses<State> losses;
    Value answer = kInfinity<Value>;  // The cost of the best new answer.
    uint32_t start = 0;
    std::vector<Move> moves;
  };

  Layers(const BeamSettings& settings, Budget& budget, Statistics& statistics)
      : settings_(settings),
        budget_(budget),
        statistics_(statistics),
        own_workers_(settings.workers == nullptr ? settings.threads : 1),
        workers_(settings.workers == nullptr ? own_workers_ : *settings.workers),
        lanes_(workers_.count()),
        memory_(settings.remember && !settings.turns, settings.memory_bytes / 8, budget) {
    for (Lane<State>& lane : lanes_)
      lane.selection = {
          .most_alike = static_cast<size_t>(settings.most_alike.value_or(kInfinity<int>)),
          .budget = &budget};
  }

  // Whether a Child's bound() holds.
  [[nodiscard]] bool bounded() const {
    return AnyBound<State> || (!Objective<State>::kMaximises && !settings_.turns);
  }
  // Whether positions whose least bound is this may lead to something cheaper than the cutoff.
  [[nodiscard]] bool MayBeat(Value least, Value cutoff) const {
    return least < (bounded() ? cutoff : kInfinity<Value>);
  }
  [[nodiscard]] int depth() const { return tree_.depth(); }
  [[nodiscard]] int least_moves() const { return depth() / longest_move_; }
  [[nodiscard]] size_t size() const { return size_; }  // Positions that only wait are not counted.
  [[nodiscard]] bool is_over() const { return tree_.leaves() == 0; }
  Memory<State>& memory() { return memory_; }

  // The first layer is the starts of these numbers, which must outlive the pass.
  void Reset(std::span<const State> starts, std::span<const uint32_t> numbers,
             std::optional<Neighbourhood<Move, Value>> neighbourhood = {}) {
    starts_ = starts;
    neighbourhood_ = neighbourhood;
    tree_.Reset();
    totals_.clear();
    memory_.BeginPass();
    for (Lane<State>& lane : lanes_) {
      lane.walker.Forget(0);
      lane.lists.resize(1);
      lane.EndTurn();
    }
    for (Link& link : tree_.AddLayer(size_ = numbers.size())) {
      link = {numbers[totals_.size()], Move()};
      State start = starts_[link.parent];
      totals_.push_back(neighbourhood ? neighbourhood->total : Objective<State>::Total(start));
      if constexpr (OwnHash<State>)
        memory_.Add(Way<State>::To(start, Mix(start.Hash()), totals_.back()), HeapBytesOf(start));
    }
  }

  // The widest next layer that fits in memory. Half of the memory is for the layers, a quarter for
  // the tree, an eighth for what is remembered, and an eighth for further threads, so that their
  // number does not change the width.
  [[nodiscard]] size_t MaxWidth() const {
    const size_t states = kWalks ? 0 : 2 * (sizeof(std::optional<State>) + state_bytes_);
    const size_t for_layers = settings_.memory_bytes / 2 / (states + BytesPerPlace());
    // The tree's room is given out slowly, so that the beam narrows rather than stops.
    const size_t for_tree = settings_.memory_bytes / 4;
    const size_t room = for_tree - std::min(for_tree, tree_.bytes());
    return std::min({for_layers, room / 4 / sizeof(Link), kWidest}) / longest_move_;
  }

  // Replaces the layer with the best `width` of the children that end on the next turn and might
  // cost less than the cutoff. If the budget or the memory ends meanwhile, the parents that are
  // left are skipped, but never all, and none if it `must_finish`.
  Step Advance(size_t width, Value cutoff, bool must_finish) {
    const Clock::time_point begun = lanes_.size() > 1 ? Clock::now() : Clock::time_point();
    const int lanes = LanesFor(width);
    if constexpr (!kWalks) {
      std::swap(states_, parent_states_);
      states_.resize(tree_.leaves());
    }
    const int turns_left = settings_.turns.value_or(kInfinity<int>) - depth() -
                           (neighbourhood_ ? neighbourhood_->turn : 0);
    const auto* neighbourhood =
        neighbourhood_ && !neighbourhood_->suffix.empty() ? &*neighbourhood_ : nullptr;
    // Any lane may hold the children of long moves from earlier turns.
    const int used = MoveTurns<State> ? static_cast<int>(lanes_.size()) : lanes;
    for (int lane = 0; lane < used; ++lane)
      lanes_[lane].Begin({cutoff, bounded(), turns_left, depth(), neighbourhood, &memory_}, width);
    workers_.ForEach(lanes, [&](int lane) { Expand(lane, lanes, must_finish); });
    // The lanes merge in pairs, until the first has all.
    for (int apart = 1; apart < used; apart *= 2) {
      workers_.ForEach((used + apart - 1) / (2 * apart), [&](int pair) {
        lanes_[2 * apart * pair].Absorb(lanes_[2 * apart * pair + apart]);
      });
    }
    Step step = Summarise(used, width, cutoff);
    statistics_.work += step.parents;
    statistics_.children += step.report.children;
    statistics_.width = std::max(statistics_.width, static_cast<int64_t>(size_));
    statistics_.threads = std::max(statistics_.threads, lanes);

    AddLayer();
    for (int lane = 0; lane < used; ++lane) lanes_[lane].EndTurn();
    if (tree_.HasDoubled() || tree_.bytes() > settings_.memory_bytes / 8) CompactTree();
    if (lanes_.size() > 1 && step.parents > 0)
      time_per_parent_ = (Clock::now() - begun) * lanes / step.parents;
    return step;
  }

 private:
  using Link = typename Tree<State>::Link;
  using Rank = typename Child<State>::Rank;

  // Each thread walks one state round the tree, or else each position has a copy.
  static constexpr bool kWalks = ChildMaker<State>::kUndoes;
  // A layer's candidates are numbered in 32 bits.
  static constexpr size_t kWidest = size_t{1} << 29;
  static constexpr Value kWaits = kInfinity<Value>;  // The total of a position that only waits.

  std::vector<Candidate<State>>& survivors() { return lanes_.front().lists.front().candidates(); }

  [[nodiscard]] size_t BytesPerPlace() const {
    return Shortlist<State>::kSlack * (Shortlist<State>::kBytesPerCandidate + key_bytes_);
  }

  [[nodiscard]] int LanesFor(size_t width) const {
    constexpr auto kLeastTimePerLane = std::chrono::microseconds(100);
    if (lanes_.size() == 1 || width == 1) return 1;
    if (budget_.repeatable() && (HasResources<State> || MoveTurns<State>)) return 1;
    const size_t worthwhile = time_per_parent_ * size_ / kLeastTimePerLane;
    const size_t lane_bytes =
        width * longest_move_ * BytesPerPlace() + sizeof(State) + state_bytes_;
    const size_t affordable = 1 + settings_.memory_bytes / 8 / lane_bytes;
    return static_cast<int>(
        std::clamp<size_t>(std::min({worthwhile, size_, affordable}), 1, lanes_.size()));
  }

  State& StateOf(uint32_t index, Lane<State>& lane) {
    if constexpr (kWalks) {
      return lane.walker.GoTo(tree_, starts_, index);
    } else {
      const Link& link = tree_.At(depth(), index);
      Overwrite(states_[index], depth() == 0 ? starts_[link.parent] : *parent_states_[link.parent]);
      State& state = *states_[index];
      if (depth() > 0) tree_.IfMove(link.edge, [&](const Move& move) { state.Apply(move); });
      return state;
    }
  }

  [[gnu::flatten]] void Expand(int number, int lanes, bool must_finish) {
    constexpr uint32_t kMeasuredEvery = 16;
    Lane<State>& lane = lanes_[number];
    Meter meter(budget_);
    const auto first = static_cast<uint32_t>(tree_.leaves() * number / lanes);
    const size_t end = tree_.leaves() * (number + 1) / lanes;
    bool has_stopped = false;
    for (uint32_t index = first; index < end; ++index) {
      if (MoveTurns<State> && totals_[index] == kWaits) {
        if constexpr (!kWalks) StateOf(index, lane);
        continue;
      }
      // Positions may grow by more in one move than the width allowed for.
      const size_t bytes = kWalks ? 0 : lane.tally.parents * lanes * lane.tally.state_bytes;
      has_stopped = has_stopped || bytes > settings_.memory_bytes / 3 || !meter.Step();
      if (has_stopped && lane.tally.parents > 0 && !must_finish) continue;
      State& parent = StateOf(index, lane);
      if (index % kMeasuredEvery == 0 || MoveTurns<State>) lane.Measure(parent);
      lane.Expand(parent, index, totals_[index]);
    }
    lane.lists.front().Prune(lane.selection);
  }

  Step Summarise(int lanes, size_t width, Value cutoff) {
    Step step{.report{.turn = depth() + 1, .width = static_cast<int64_t>(width)}};
    LayerReport& report = step.report;
    const auto* best = &lanes_.front().tally;
    for (int number = 0; number < lanes; ++number) {
      const Lane<State>& lane = lanes_[number];
      step.parents += lane.tally.parents;
      step.losses.Add(lane.selection.losses);
      report.children += lane.tally.children;
      report.merged += lane.selection.merged;
      report.remembered += lane.tally.remembered;
      state_bytes_ = std::max(state_bytes_, lane.tally.state_bytes);
      key_bytes_ = std::max(key_bytes_, lane.tally.key_bytes);
      longest_move_ = std::max<int>(longest_move_, lane.lists.size());
      if (lane.tally.answer < best->answer) best = &lane.tally;
    }
    Rank first = kInfinity<Rank>;
    Rank last = -kInfinity<Rank>;
    for (const Candidate<State>& kept : survivors()) {
      first = std::min(first, kept.rank);
      last = std::max(last, kept.rank);
    }
    report.kept = std::ssize(survivors());
    if (report.kept > 0) report.best = Objective<State>::Signed(static_cast<double>(first));
    if (report.kept == report.width)
      report.cut = Objective<State>::Signed(static_cast<double>(last));
    if (best->answer < cutoff) {
      step.answer = best->answer;
      std::tie(step.start, step.moves) = tree_.PathTo(best->answer_parent);
      step.moves.push_back(best->last_move);
    }
    int64_t repeats = 0;
    for (int lane = 0; lane < lanes; ++lane) {
      for (const Rank rank : lanes_[lane].sampled_repeats)
        repeats += !report.cut || rank <= last ? 1 : 0;
    }
    memory_.AddLayer(survivors(), repeats, state_bytes_);
    return step;
  }

  // The survivors are in the order of their parents already.
  void AddLayer() requires(!MoveTurns<State>) {
    std::vector<Link>& links = tree_.AddLayer(size_ = survivors().size());
    totals_.resize(size_);
    for (size_t place = 0; const Candidate<State>& child : survivors()) {
      links[place] = {child.parent, child.move};
      totals_[place++] = child.total;
    }
  }

  // A counting sort by parent. A parent that waits comes before its children.
  void AddLayer() requires MoveTurns<State> {
    const auto for_each_awaited = [&](auto use) {
      for (Lane<State>& lane : lanes_) {
        for (size_t turn = 1; turn < lane.lists.size(); ++turn) {
          for (Candidate<State>& child : lane.lists[turn].candidates()) {
            if (!child.is_discarded()) use(child.parent);
          }
        }
      }
    };
    std::vector<uint32_t> ends(tree_.leaves());
    for_each_awaited([&](uint32_t parent) { ends[parent] = 1; });
    for (const Candidate<State>& child : survivors()) ++ends[child.parent];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<Link>& links = tree_.AddLayer(ends.back());
    totals_.assign(links.size(), kWaits);
    for (const Candidate<State>& child : survivors()) {
      links[--ends[child.parent]] = {child.parent, child.move};
      totals_[ends[child.parent]] = child.total;
    }
    for_each_awaited([&](uint32_t& parent) {
      links[ends[parent] - 1].parent = parent;
      parent = ends[parent] - 1;
    });
    size_ = survivors().size();
  }

  void CompactTree() {
    // Copies are made from their parents' copies, whose numbers must stay as they are.
    const int intact_layers = tree_.Compact(kWalks ? depth() : depth() - 1);
    for (Lane<State>& lane : lanes_) lane.walker.Forget(intact_layers);
  }

  const BeamSettings& settings_;
  Budget& budget_;
  Statistics& statistics_;
  Workers own_workers_;
  Workers& workers_;
  std::vector<Lane<State>> lanes_;
  Memory<State> memory_;

  std::span<const State> starts_;
  std::optional<Neighbourhood<Move, Value>> neighbourhood_;
  Tree<State> tree_;
  size_t size_ = 0;
  std::vector<Value> totals_;                 // The cost so far of each leaf.
  std::vector<std::optional<State>> states_;  // Each leaf's position, unless kWalks.
  std::vector<std::optional<State>> parent_states_;

  // These three are the largest that the search has seen.
  size_t state_bytes_ = 0;
  size_t key_bytes_ = 0;
  int longest_move_ = 1;
  Clock::duration time_per_parent_{};
};

}  // namespace shunt::search::internal
