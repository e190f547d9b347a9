// One thread's share of an IDA* iteration: a depth-first walk, in place, within a cost allowance.
//
// The walk keeps no path. When it halts, each level adds its move as the recursion unwinds, which
// yields the answer if one was found. If it halts because its quota of nodes is used up, the same
// unwinding collects the subtrees not yet visited, in order, for other threads to take.

#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "budget.h"
#include "problem.h"
#include "state.h"
#include "transposition_table.h"

namespace shunt::search::internal {

template <typename State>
auto CostOf([[maybe_unused]] State& state, [[maybe_unused]] const typename State::Move& move) {
  if constexpr (HasCost<State>) {
    return Widen(+state.Cost(move));
  } else {
    return int64_t{1};
  }
}

template <typename State>
using IdaValue = std::common_type_t<decltype(CostOf(std::declval<State&>(), {})),
                                    decltype(Widen(+std::declval<State&>().Estimate()))>;

// Half the range, so that adding a cost to it cannot overflow.
template <typename Value>
inline constexpr Value kNoExcess = std::numeric_limits<Value>::max() / 2;

enum class WalkEnd { kRefuted, kFound, kSplit, kOutOfBudget };

template <typename Move, typename Value>
struct Walk {
  WalkEnd end = WalkEnd::kRefuted;
  // The least amount by which a position that was cut off overshot the bound.
  Value least_excess = kNoExcess<Value>;
  // From the root: the answer if found, the unvisited subtrees if split.
  std::vector<std::vector<Move>> paths;
};

template <typename State>
struct TableFor {
  using Type = TranspositionTable<std::monostate, IdaValue<State>>;
};

template <HasKey State>
struct TableFor<State> {
  using Type = TranspositionTable<decltype(std::declval<State&>().Key()), IdaValue<State>>;
};

template <SearchState State>
class DepthFirst {
 public:
  using Move = typename State::Move;
  using Value = IdaValue<State>;
  using Table = typename TableFor<State>::Type;

  DepthFirst(State root, Table& table, Budget& budget)
      : state_(std::move(root)), table_(table), meter_(budget) {}

  State& root() { return state_; }

  // Searches below the position that `prefix` leads to, expanding at most `quota` nodes.
  Walk<Move, Value> Search(std::span<const Move> prefix, Value bound, int64_t quota) {
    walk_ = {};
    quota_ = quota;
    for (const Move& move : prefix) {
      bound -= CostOf(state_, move);
      state_.Apply(move);
    }
    if (Admits(state_, bound)) Visit(state_, bound);
    for (auto move = prefix.rbegin(); move != prefix.rend(); ++move) {
      state_.Undo(*move);
      ExtendPaths(*move);
    }
    for (std::vector<Move>& path : walk_.paths) std::reverse(path.begin(), path.end());
    meter_.Settle();
    return std::move(walk_);
  }

 private:
  // A state of a few words is quicker to copy than to undo, and a copy can stay in registers.
  static constexpr bool kCopiesStates = std::is_trivially_copyable_v<State> && sizeof(State) <= 32;
  using Passed = std::conditional_t<kCopiesStates, State, State&>;

  bool Admits(State& state, Value allowance) {
    const Value excess = Widen(+state.Estimate()) - allowance;
    if (excess <= 0) return true;
    if (excess < walk_.least_excess) [[unlikely]] {
      walk_.least_excess = excess;
    }
    return false;
  }

  // These three return whether the walk goes on. Flattening makes one function of a node, whatever
  // lambdas the puzzle wraps its moves in.
  [[gnu::flatten, gnu::noinline]] bool Visit(Passed state, Value allowance) {
    if (state.IsGoal()) [[unlikely]] {
      return Halt(WalkEnd::kFound);
    }
    if constexpr (HasKey<State>) {
      if (table_.enabled()) return ExpandUnlessRefuted(state, allowance);
    }
    return Expand(state, allowance);
  }

  bool ExpandUnlessRefuted(State& state, Value allowance) {
    const auto key = [&state] { return state.Key(); };
    if (const Value cost = table_.empty() ? 0 : table_.CostOver(allowance, state.Hash(), key);
        cost > 0) {
      walk_.least_excess =
          std::min(walk_.least_excess, cost < kNoExcess<Value> ? cost - allowance : cost);
      return true;
    }
    const int64_t quota_before = quota_;
    const auto excess_before = std::exchange(walk_.least_excess, kNoExcess<Value>);
    const bool going = Expand(state, allowance);
    // A state that prunes for itself hides how far its moves overshot.
    const Value excess = HasSetBound<State> ? 1 : walk_.least_excess;
    walk_.least_excess = std::min(excess, excess_before);
    if (going && quota_before - quota_ >= kNodesWorthRecording && ++worth_recording_ > kWarmUp) {
      table_.Record(state.Hash(), key(), excess < kNoExcess<Value> ? allowance + excess : excess);
    }
    return going;
  }

  bool Expand(State& state, Value allowance) {
    if (--quota_ < 0) return Halt(WalkEnd::kSplit);
    if (!meter_.Step()) return Halt(WalkEnd::kOutOfBudget);
    bool going = true;
    state.ForEachMove([&](const Move& move) {
      if (!going) [[unlikely]] {
        return Postpone(move);
      }
      const Value left = allowance - CostOf(state, move);
      Passed child = state;
      child.Apply(move);
      if (Admits(child, left)) going = Visit(child, left);
      // A copy may point to a board that it shares. If not, the compiler drops this.
      child.Undo(move);
      if (!going) [[unlikely]] {
        ExtendPaths(move);
      }
    });
    return going;
  }

  [[gnu::noinline]] bool Halt(WalkEnd end) {
    walk_.end = end;
    if (end != WalkEnd::kOutOfBudget) walk_.paths.emplace_back().reserve(kUsualDepth);
    return false;
  }

  [[gnu::noinline]] void Postpone(Move move) {
    if (walk_.end == WalkEnd::kSplit) walk_.paths.push_back({move});
  }

  [[gnu::noinline]] void ExtendPaths(Move move) {
    for (std::vector<Move>& path : walk_.paths) path.push_back(move);
  }

  static constexpr size_t kUsualDepth = 16;
  static constexpr int64_t kNodesWorthRecording = 3;
  static constexpr int64_t kWarmUp = 32;  // A search that ends sooner is quicker without a table.

  State state_;
  Table& table_;
  Meter meter_;
  int64_t quota_ = 0;
  int64_t worth_recording_ = 0;
  Walk<Move, Value> walk_;
};

}  // namespace shunt::search::internal
