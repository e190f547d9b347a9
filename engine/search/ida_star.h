// Iterative-deepening A* (Korf, 1985). See state.h for what it asks of a puzzle.
//
// Every iteration starts on the calling thread. One that outlasts its quota of nodes is split into
// its unvisited subtrees, which the threads take in depth-first order and split again in the same
// way. Of the answers found, the first in that order is kept: the one that one thread would find.

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "budget.h"
#include "depth_first.h"
#include "problem.h"
#include "result.h"
#include "state.h"
#include "workers.h"

namespace shunt::search {

struct IdaOptions {
  int min_cost = 0;                                    // Cheaper answers are known not to exist.
  int max_cost = std::numeric_limits<int>::max() - 1;  // As it is, SolveByIda has no limit.
  // Under a work limit one thread is used, because races would change where the work runs out.
  int threads = 1;
  int64_t nodes_before_split = 100'000;
  size_t table_bytes = 0;  // Needs State::Key().
};

enum class IdaEnd {
  kOptimal,
  kNoAnswer,     // At any cost.
  kOverMaxCost,  // No answer within `max_cost`.
  kOutOfBudget,
};

template <typename Move>
struct IdaResult {
  IdaEnd end = IdaEnd::kOutOfBudget;
  int lower_bound = 0;  // Proved. If optimal, the cost of `moves`.
  std::vector<Move> moves;
};

namespace internal {

// The rest of an iteration that has been split.
template <SearchState State>
class SharedIteration {
 public:
  using Walker = DepthFirst<State>;
  using Move = typename State::Move;
  using Value = IdaValue<State>;

  SharedIteration(Value bound, int64_t quota) : bound_(bound), quota_(quota) {}

  Walk<Move, Value> Finish(Walk<Move, Value> start, const State& root,
                           typename Walker::Table& table, int threads, Budget& budget) {
    Workers workers(threads);
    table.Share();
    std::vector<std::unique_ptr<Walker>> walkers(workers.count());
    workers.Drain(Merge({}, std::move(start)), [&](int worker) {
      // Built by the thread that uses it, so that two walkers share no cache line.
      if (walkers[worker] == nullptr)
        walkers[worker] = std::make_unique<Walker>(root, table, budget);
      const auto subtree = TakeFirst();
      if (subtree.empty()) return 0;
      return Merge(subtree.key(), walkers[worker]->Search(subtree.mapped(), bound_, quota_));
    });
    return std::move(whole_);
  }

 private:
  using Rank = std::vector<int>;  // Sorts subtrees into depth-first order.
  using Subtrees = std::map<Rank, std::vector<Move>>;

  typename Subtrees::node_type TakeFirst() {
    const std::lock_guard lock(mutex_);
    if (out_of_budget_ || (answer_rank_ && *answer_rank_ < pending_.begin()->first)) return {};
    return pending_.extract(pending_.begin());
  }

  // Returns the number of new subtrees.
  int Merge(Rank rank, Walk<Move, Value> walk) {
    const std::lock_guard lock(mutex_);
    whole_.least_excess = std::min(whole_.least_excess, walk.least_excess);
    if (walk.end == WalkEnd::kOutOfBudget) {
      out_of_budget_ = true;
      if (!answer_rank_) whole_.end = walk.end;
    } else if (walk.end == WalkEnd::kFound && (!answer_rank_ || rank < *answer_rank_)) {
      answer_rank_ = std::move(rank);
      whole_.end = walk.end;
      whole_.paths = std::move(walk.paths);
    } else if (walk.end == WalkEnd::kSplit) {
      rank.push_back(0);
      for (std::vector<Move>& path : walk.paths) {
        pending_.emplace(rank, std::move(path));
        ++rank.back();
      }
      return rank.back();
    }
    return 0;
  }

  Value bound_;
  int64_t quota_;
  std::mutex mutex_;
  Subtrees pending_;
  std::optional<Rank> answer_rank_;
  bool out_of_budget_ = false;
  Walk<Move, Value> whole_;
};

// A SetBound that returns nothing never knows that there is no answer.
template <typename State>
bool Announce([[maybe_unused]] State& root, [[maybe_unused]] auto bound) {
  if constexpr (HasSetBound<State>) {
    static_assert(std::integral<IdaValue<State>>,
                  "SetBound needs a Cost and an Estimate that are integers");
    if constexpr (std::is_void_v<decltype(root.SetBound(0))>) {
      root.SetBound(bound);
    } else {
      return static_cast<bool>(root.SetBound(bound));
    }
  }
  return true;
}

// Leaves the result's value and statistics to the caller.
template <SearchState State>
auto Deepen(State start, const IdaOptions& options, IdaValue<State> max_cost, Budget& budget) {
  using Value = IdaValue<State>;
  typename DepthFirst<State>::Table table(HasKey<State> ? options.table_bytes : 0);
  DepthFirst<State> walker(std::move(start), table, budget);
  const bool alone = options.threads == 1 || budget.repeatable();
  const int64_t quota = alone ? kUnlimitedWork : std::max<int64_t>(options.nodes_before_split, 1);

  Value bound = std::max<Value>(options.min_cost, Widen(+walker.root().Estimate()));
  const auto ending = [&bound](End end) {
    Result<std::vector<typename State::Move>, Value> result;
    result.end = end;
    result.bound = bound;
    return result;
  };
  while (true) {
    budget.ReportLowerBound(
        static_cast<int>(std::min<Value>(bound, std::numeric_limits<int>::max())));
    budget.ReportBound(static_cast<double>(bound));
    if (bound > max_cost) return ending(End::kAtLimit);
    if (!Announce(walker.root(), bound)) return ending(End::kNoAnswer);
    auto walk = walker.Search({}, bound, quota);
    if (walk.end == WalkEnd::kSplit) {
      walk = SharedIteration<State>(bound, quota)
                 .Finish(std::move(walk), walker.root(), table, options.threads, budget);
    }
    if (walk.end == WalkEnd::kOutOfBudget) return ending(End::kOutOfBudget);
    if (walk.end == WalkEnd::kFound) {
      auto result = ending(End::kOptimal);
      result.answer = std::move(walk.paths[0]);
      return result;
    }
    // A state that prunes for itself hides how far its moves overshot.
    const Value rise = HasSetBound<State> ? 1 : walk.least_excess;
    if (rise == kNoExcess<Value>) return ending(End::kNoAnswer);
    if constexpr (std::floating_point<Value>) {
      bound = std::max(bound + rise,
                       std::nextafter(bound, kNoExcess<Value>));  // Rounding must not stall it.
    } else {
      bound += rise;
    }
  }
}

// IDA* may use only what is never too high: the Bound if there is one, and otherwise the Estimate.
template <typename State>
struct Admissible : State {
  auto Estimate() {
    if constexpr (OwnBound<State>) {
      return State::Bound();
    } else {
      return 0;
    }
  }
};

}  // namespace internal

// The cheapest moves to a goal, or else a bound on their cost. A unit of work is one position
// expanded.
template <IdaProblem State>
auto SolveByIda(State start, Budget& budget, const IdaOptions& options = {}) {
  using namespace internal;  // NOLINT(google-build-using-namespace)
  CheckMembers<State>();
  static_assert(!AnyScore<State>, "IDA* minimises a Cost, and cannot use a Score");
  static_assert(MoveCost<State> || !OwnCost<State>, "IDA* needs Cost(move)");
  static_assert(
      HasKey<State> || !requires { &State::Key; },
      "Key() must return a value with ==, and needs Hash()");
  static_assert(
      requires {
        { start.SetBound(0) } -> Truth;
      } || !(HasSetBound<State> || requires { &State::SetBound; }),
      "SetBound must take a cost and return bool");
  using Searched =
      std::conditional_t<OwnBound<State> || !OwnEstimate<State>, Admissible<State>, State>;
  using Value = IdaValue<Searched>;
  const int64_t work_before = budget.work();
  const Value max_cost =
      options.max_cost == IdaOptions().max_cost ? kNoExcess<Value> : options.max_cost;
  auto result = Deepen(Searched{start}, options, max_cost, budget);
  result.statistics.work = budget.work() - work_before;
  if (result.end == End::kNoAnswer) result.bound.reset();
  if (!result.answer) return result;
  for (const auto& move : *result.answer) {
    result.value += CostOf(start, move);
    start.Apply(move);
  }
  std::for_each(result.answer->rbegin(), result.answer->rend(),
                [&start](const auto& move) { start.Undo(move); });
  result.bound = result.value;
  budget.ReportValue(static_cast<double>(result.value), /*maximises=*/false);
  return result;
}

// The same for costs that fit in an int.
template <SearchState State>
IdaResult<typename State::Move> IdaStar(State start, const IdaOptions& options, Budget& budget) {
  auto result = internal::Deepen(std::move(start), options, options.max_cost, budget);
  const auto bound = static_cast<int>(std::min<internal::IdaValue<State>>(
      result.bound.value_or(0), std::numeric_limits<int>::max()));
  if (result.answer) return {IdaEnd::kOptimal, bound, *std::move(result.answer)};
  if (result.end == End::kAtLimit) return {IdaEnd::kOverMaxCost, bound, {}};
  return {result.end == End::kNoAnswer ? IdaEnd::kNoAnswer : IdaEnd::kOutOfBudget, bound, {}};
}

}  // namespace shunt::search
