// One thread's share of an IDA* iteration: a depth-first walk, in place, within a limit on cost.
//
// The walk keeps no path. When it halts, each level adds its move as the recursion unwinds, which
// yields the answer if one was found. If it halts because its quota of nodes is used up, the same
// unwinding collects the subtrees not yet visited, in order, for other threads to take.

#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include "../audit.h"
#include "../budget.h"
#include "../objective.h"
#include "transposition_table.h"
#include "zero_cost_path.h"

namespace shunt::search::internal {

enum class WalkEnd { kRefuted, kFound, kSplit, kOutOfBudget, kTooDeep };

template <typename Move, typename Value>
struct Walk {
  WalkEnd end = WalkEnd::kRefuted;
  // The least that an answer may cost through any position that was cut off.
  Value least_cut = kInfinity<Value>;
  Value cost = 0;  // The answer's cost, if one was found.
  // Moves from the root: those of the answer if one was found, or those to each unvisited subtree
  // if the walk was split.
  std::vector<std::vector<Move>> paths;
};

template <typename State>
class DepthFirst {
 public:
  using Move = typename State::Move;
  using Value = typename Objective<State>::Value;
  using Table = TranspositionTable<State>;

  DepthFirst(State root, Table& table)
      : state_(std::move(root)), root_cost_(Costs::TotalOfStart(state_)), table_(table) {}

  State& root() { return state_; }
  [[nodiscard]] Value root_cost() const { return root_cost_; }

  // Searches below the position that `prefix` leads to, expanding at most `quota` nodes.
  Walk<Move, Value> Search(const std::vector<Move>& prefix, Value limit, int64_t quota,
                           Budget& budget) {
    walk_ = {};
    limit_ = limit;
    quota_ = quota;
    until_checkpoint_ = 0;
    stack_floor_ = StackPointer() - kStackBytes;
    meter_.emplace(budget);
    if (prefix.empty()) {
      Visit(state_, root_cost_);
    } else {
      Resume({prefix.begin(), prefix.end() - 1}, prefix.back());
    }
    for (std::vector<Move>& path : walk_.paths) std::reverse(path.begin(), path.end());
    meter_->Refund(std::max<int64_t>(until_checkpoint_, 0));
    meter_.reset();
    return std::move(walk_);
  }

 private:
  using Costs = Objective<State>;

  // A state of a few words is quicker to copy than to undo, and a copy can stay in registers.
  static constexpr bool kCopiesStates = std::is_trivially_copyable_v<State> && sizeof(State) <= 32;
  using Passed = std::conditional_t<kCopiesStates, State, State&>;

  // No path is long enough to overflow with such numbers, so the usual cases need no checks.
  static constexpr bool kHasSmallIntegers =
      std::integral<Value> && std::max(sizeof(CostType<State>), sizeof(BoundType<State>)) <= 4;

  // A thread of oneTBB has 4 MB, and Linux gives others 8.
  static constexpr uintptr_t kStackBytes = 3 << 20;
  static constexpr size_t kUsualDepth = 16;

  [[gnu::always_inline]] static uintptr_t StackPointer() {
    return reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  }

  static Value CostAfter(State& state, const Move& move, Value cost) {
    if constexpr (!MoveCost<State>) return cost + 1;
    const Value step = Costs::Step(state, move);
    if (step < 0) [[unlikely]] {
      throw std::invalid_argument("a move has a negative Cost, which IDA* cannot search");
    }
    return Sum(cost, step);
  }

  // Goes on from where a split left off: `made` has been searched, but `next` has not been tried.
  void Resume(const std::vector<Move>& made, const Move& next) {
    Value cost = root_cost_;
    for (const Move& move : made) {
      const Value before = std::exchange(cost, CostAfter(state_, move, cost));
      if (ZeroCostPath<State>::kIsPossible && cost == before) zero_cost_path_.Push(state_, cost);
      state_.Apply(move);
    }
    if (!Follow(state_, next, cost)) ExtendPaths(next);
    for (auto move = made.rbegin(); move != made.rend(); ++move) {
      state_.Undo(*move);
      ExtendPaths(*move);
    }
    zero_cost_path_.Clear();
  }

  bool Admits(Value least_answer) {
    if (least_answer <= limit_) return true;
    if (least_answer < walk_.least_cut) [[unlikely]] {
      walk_.least_cut = least_answer;
    }
    return false;
  }

  // Judges by the cost so far plus the Bound, if the problem has one that takes these arguments.
  bool Admits(Value cost, State& state, const auto&... move) {
    if constexpr (!AnyBound<State>) {
      return Admits(cost);
    } else if constexpr (kHasSmallIntegers) {
      const auto bound = state.Bound(move...);
      if (cost + bound >= walk_.least_cut) return false;
      if (cost + bound <= limit_ && static_cast<uint32_t>(bound) < kInfinity<int32_t>) [[likely]] {
        return true;
      }
      return AdmitsUnusual(cost, bound);
    } else {
      return Admits(Sum(cost, std::max<Value>(Costs::Bound(state, move...), 0)));
    }
  }

  [[gnu::noinline]] bool AdmitsUnusual(Value cost, auto bound) {
    return Admits(Sum(cost, std::max<Value>(Read<Value>(bound, "Bound"), 0)));
  }

  // These four return whether the walk goes on. Flattening makes one function of a node, whatever
  // lambdas the puzzle wraps its moves in.
  [[gnu::flatten, gnu::noinline]] bool Visit(Passed state, Value cost) {
    if (state.IsGoal()) [[unlikely]] {
      walk_.cost = cost;
      return Halt(WalkEnd::kFound);
    }
    if constexpr (Table::kIsPossible) {
      if (table_.enabled()) return ExpandUnlessKnown(state, cost);
    }
    return Expand(state, cost);
  }

  bool ExpandUnlessKnown(State& state, Value cost) {
    const auto way = Way<State>::To(state, Mix(state.Hash()), cost);
    if (!table_.Enter(way, HeapBytesOf(state))) return true;
    const bool going = Expand(state, cost);
    if (going) table_.Leave(way);
    return going;
  }

  bool Expand(State& state, Value cost) {
    if (--until_checkpoint_ < 0 && !PassCheckpoint()) return false;
    bool going = true;
    const auto visit = [&](const Move& move) {
      if (!going) [[unlikely]] {
        return Postpone(move);
      }
      going = Follow(state, move, cost);
      if (!going) [[unlikely]] {
        ExtendPaths(move);
      }
    };
    state.ForEachMove(visit);
    return going;
  }

  bool Follow(State& state, const Move& move, Value cost_before) {
    if (auditor_.IsDue()) [[unlikely]] {
      Passed audited = state;
      auditor_.AuditInPlace(audited, move);
    }
    const Value cost = CostAfter(state, move, cost_before);
    if (MoveCost<State> && cost == kInfinity<Value>) return true;
    if constexpr (MoveBound<State>) {
      if (!Admits(cost, state, move)) return true;
    }
    const bool is_free = ZeroCostPath<State>::kIsPossible && cost == cost_before;
    if (is_free) zero_cost_path_.Push(state, cost);
    Passed child = state;
    child.Apply(move);
    bool wanted = true;
    if constexpr (!MoveBound<State>) wanted = Admits(cost, child);
    const bool going =
        !wanted || (is_free && zero_cost_path_.Holds(child, cost)) || Visit(child, cost);
    // A copy may point to a board that it shares. If not, the compiler drops this.
    child.Undo(move);
    if (is_free) zero_cost_path_.Pop();
    return going;
  }

  // Looks at the quota and the stack, and pays for the next few nodes.
  [[gnu::noinline]] bool PassCheckpoint() {
    constexpr int64_t kInterval = 16;
    if (quota_ == 0) return Halt(WalkEnd::kSplit);
    if (StackPointer() < stack_floor_) return Halt(WalkEnd::kTooDeep);
    const int64_t nodes = meter_->Steps(std::min(quota_, kInterval));
    if (nodes == 0) return Halt(WalkEnd::kOutOfBudget);
    quota_ -= nodes;
    until_checkpoint_ = nodes - 1;
    return true;
  }

  [[gnu::noinline]] bool Halt(WalkEnd end) {
    walk_.end = end;
    if (end == WalkEnd::kFound || end == WalkEnd::kSplit)
      walk_.paths.emplace_back().reserve(kUsualDepth);
    return false;
  }

  [[gnu::noinline]] void Postpone(Move move) {
    if (walk_.end == WalkEnd::kSplit) walk_.paths.push_back({move});
  }

  [[gnu::noinline]] void ExtendPaths(Move move) {
    for (std::vector<Move>& path : walk_.paths) path.push_back(move);
  }

  State state_;
  Value root_cost_;
  Table& table_;
  std::optional<Meter> meter_;
  Value limit_ = 0;
  int64_t quota_ = 0;
  int64_t until_checkpoint_ = 0;
  uintptr_t stack_floor_ = 0;
  Walk<Move, Value> walk_;
  ZeroCostPath<State> zero_cost_path_;
  Auditor<State> auditor_;
};

}  // namespace shunt::search::internal
