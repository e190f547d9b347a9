// SolveByAStar: A* (Hart, Nilsson and Raphael, 1968), which with a weight goes on after its first
// answer until that is proved or bettered (Hansen and Zhou, 2007).
//
// Invariant: an answer that is better than the incumbent goes through an open position, or through
// one among the Losses. So their least bound is a bound on every answer.

#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "../audit.h"
#include "../budget.h"
#include "../copies.h"
#include "../moves/child.h"
#include "../moves/incumbent.h"
#include "../positions/blocks.h"
#include "../positions/visited.h"
#include "../positions/way.h"
#include "open_list.h"
#include "options.h"
#include "priorities.h"

namespace shunt::search::internal {

template <typename State>
class BestFirst {
 public:
  BestFirst(const AStarSettings& settings, Incumbent<State>& best)
      : settings_(settings), best_(best), priorities_(settings.weight) {}

  // Returns why the search ended, if that is not with a proof.
  End Run(Budget& budget) {
    for (const uint32_t number : best_.open_starts()) OpenStart(number);
    start_nodes_ = nodes_.size();
    Meter meter(budget);
    const End end = Search(meter);
    NoteLeastBound();
    return end;
  }

 private:
  using Costs = Objective<State>;
  using Move = typename State::Move;
  using Value = typename Costs::Value;

  // A position is made only when it is expanded, from its parent.
  struct Node : Way<State> {
    // The parent's index among the closed positions. For a start, it is the start's number.
    uint32_t parent;
    Move move;
    Value bound;  // It is infinite once the node is no longer open.
  };
  struct Closed {
    // NOLINTNEXTLINE(modernize-pass-by-value): most states cost as much to move as to copy.
    Closed(const State& state, uint32_t number) : state(state), number(number) {}

    State state;
    uint32_t number;
  };

  // A child that waits for its place in the table to be fetched from memory.
  struct Pending {
    Way<State> way;
    Move move;
    Child<State> child;
    std::optional<State> state;
  };

  static constexpr size_t kBatch = 16;
  static constexpr uint32_t kNodesInCache = 1 << 15;
  static constexpr bool kMakesChildren =
      Child<State>::kMustBeMade || Way<State>::kIsConfirmed || (OwnHash<State> && !MoveHash<State>);

  // The table goes by the top of the low word. Unlike Mix, one product spreads small keys evenly.
  static uint64_t Spread(uint64_t hash) { return std::rotl(hash * 0x9e3779b97f4a7c15, 32); }

  void OpenStart(uint32_t number) {
    Trail<State> start(best_.starts()[number]);
    uint64_t hash = 0;
    if constexpr (OwnHash<State>) hash = Spread(start.state.Hash());
    auto way = Way<State>::To(start.state, hash, start.total);
    state_bytes_ = HeapBytesOf(start.state);
    const auto bound = [&] { return start.bound(); };
    if (Store<OwnHash<State>>(way, number, {}, bound))
      open_.Push(priorities_.OfStart(bound(), nodes_.size() - 1));
  }

  End Search(Meter& meter) {
    for (size_t next_report = 256; open_.size() > 0 && !best_.is_settled();) {
      const Priority top = open_.Entries().front();
      const uint32_t number = priorities_.NodeOf(top);
      if (IsBeaten(number)) {
        open_.Pop();
        // Sifting out the beaten at once is quicker than popping each.
        if (std::exchange(has_new_answer_, false))
          open_.EraseIf([this](Priority other) { return IsBeaten(priorities_.NodeOf(other)); });
        continue;
      }
      if (!settings_.anytime && best_.result().answer && !priorities_.IsBefore(top, best_.cost()))
        return End::kAtLimit;
      if (IsFull()) return End::kOutOfMemory;
      if (!meter.Step()) return End::kOutOfBudget;
      open_.Pop();
      Expand(number);
      if (closed_.size() == next_report) {
        NoteLeastBound();
        next_report *= 2;
      }
    }
    return End::kUnconfirmed;
  }

  bool IsBeaten(uint32_t number) { return nodes_[number].bound >= best_.cutoff(); }

  void NoteLeastBound() {
    if (best_.is_settled()) return;
    Value least = losses_.least();
    for (const Priority entry : open_.Entries())
      least = std::min(least, nodes_[priorities_.NodeOf(entry)].bound);
    best_.NoteBound(least);
  }

  // The open list needs room for two copies of itself when it grows.
  [[nodiscard]] bool IsFull() const {
    const size_t others = closed_bytes_ + 2 * open_.size() * sizeof(Priority);
    return others > settings_.memory_bytes || nodes_.Exceeds(settings_.memory_bytes - others);
  }

  [[gnu::flatten]] void Expand(uint32_t number) {
    Node& node = nodes_[number];
    const Value so_far = node.total;
    priorities_.NoteExpanded(std::exchange(node.bound, kInfinity<Value>));
    const bool is_start = number < start_nodes_;
    State& parent =
        closed_.Add(is_start ? best_.starts()[node.parent] : closed_[node.parent].state, number)
            .state;
    if (!is_start) parent.Apply(node.move);
    state_bytes_ = HeapBytesOf(parent);
    closed_bytes_ += sizeof(Closed) + state_bytes_;
    const auto expand = [&](auto consider) {
      int64_t children = 0;
      const auto visit = [&](const Move& move) {
        if (auditor_.IsDue()) [[unlikely]] {
          auditor_.AuditOnCopy(parent, move);
        }
        ++children;
        consider(move);
      };
      parent.ForEachMove(visit);
      best_.statistics().children += children;
    };
    ++best_.statistics().work;
    if (kIsSmall<State> && (!AnyHash<State> || nodes_.size() < kNodesInCache)) {
      expand([&](const Move& move) { AdmitAtOnce(parent, move, so_far); });
    } else {
      expand([&](const Move& move) { Postpone(parent, move, so_far); });
      AdmitPending();
    }
  }

  // Calls `use` with the child and its way, unless it is barred, beaten or a goal. If the child has
  // to be made, `made` is a copy of the parent for that.
  void Examine(State& parent, const Move& move, Value so_far, State& made, auto use) {
    Child<State> child(parent, move, so_far);
    const bool is_beaten =
        !Child<State>::kMustBeMade && !child.is_goal() && child.bound() >= best_.cutoff();
    if (child.is_barred() || is_beaten) return;
    uint64_t hash = 0;
    if constexpr (MoveHash<State>) hash = parent.Hash(move);
    if constexpr (kMakesChildren) {
      made.Apply(move);
      child.CompleteSoFar(made);
      if constexpr (OwnHash<State> && !MoveHash<State>) hash = made.Hash();
    }
    if constexpr (!AnyBound<State>) RefuseNegativeCost(Costs::IsLess(child.total(), so_far));
    if (child.is_goal() || child.is_barred()) [[unlikely]] {
      if (child.total() < best_.cutoff()) NoteAnswer(child.total(), move);
      return;
    }
    auto way = Way<State>::To(made, Spread(hash), child.total());
    use(child, way);
  }

  void Admit(Child<State>& child, Way<State>& way, const Move& move, State& made) {
    const auto bound = [&] {
      if constexpr (kMakesChildren) child.CompleteToGo(made);
      return child.bound();
    };
    if (Store<AnyHash<State>>(way, closed_.size() - 1, move, bound))
      open_.Push(priorities_.OfChild(child, nodes_.size() - 1));
  }

  void AdmitAtOnce(State& parent, const Move& move, Value so_far) {
    State made = parent;  // It can stay in registers.
    const auto admit = [&](Child<State>& child, Way<State>& way) { Admit(child, way, move, made); };
    Examine(parent, move, so_far, made, admit);
  }

  void Postpone(State& parent, const Move& move, Value so_far) {
    Pending& pending = pending_[pending_count_];
    if (kMakesChildren || !pending.state) Overwrite(pending.state, parent);
    Examine(parent, move, so_far, *pending.state, [&](Child<State>& child, Way<State>& way) {
      nodes_.Prefetch(way.hash);
      pending.child = child;
      pending.way = std::move(way);
      pending.move = move;
      if (++pending_count_ == kBatch) AdmitPending();
    });
  }

  [[gnu::noinline, gnu::flatten]] void AdmitPending() {
    const auto batch = std::span(pending_).first(std::exchange(pending_count_, 0));
    for (Pending& pending : batch) nodes_.PrefetchRecord(pending.way.hash);
    for (Pending& pending : batch) Admit(pending.child, pending.way, pending.move, *pending.state);
  }

  [[gnu::noinline]] void NoteAnswer(Value total, Move last) {
    std::vector<Move> moves = {last};
    uint32_t number = closed_[closed_.size() - 1].number;
    for (; number >= start_nodes_; number = closed_[nodes_[number].parent].number)
      moves.push_back(nodes_[number].move);
    std::reverse(moves.begin(), moves.end());
    best_.NoteAnswer(total, nodes_[number].parent, std::move(moves));
    has_new_answer_ = true;
  }

  // Adds a node and returns true, unless it gives way to an earlier one or is beaten.
  template <bool kHasHash>
  bool Store(Way<State>& way, uint32_t parent, const Move& move, auto find_bound) {
    Value bound = kInfinity<Value>;
    const auto is_wanted = [&] { return (bound = find_bound()) < best_.cutoff(); };
    // An open node that only shares a hash with a cheaper one stays open, which loses nothing.
    const auto drop = [this](uint32_t replaced) {
      if (Way<State>::kIsConfirmed) nodes_[replaced].bound = kInfinity<Value>;
    };
    if constexpr (!kHasHash) {
      if (is_wanted()) nodes_.Append(way, state_bytes_);
    } else if (nodes_.Offer(way, state_bytes_, is_wanted, drop) != kNoWay &&
               !Way<State>::kIsConfirmed) {
      losses_.NoteMerged(find_bound(), true);
    }
    if (bound >= best_.cutoff()) return false;
    Node& node = nodes_[nodes_.size() - 1];
    node.parent = parent;
    node.move = move;
    node.bound = bound;
    return true;
  }

  const AStarSettings& settings_;
  Incumbent<State>& best_;
  Priorities<State> priorities_;
  Visited<State, Node> nodes_;
  uint32_t start_nodes_ = 0;
  OpenList open_;
  Blocks<Closed, 1 << 19> closed_;
  size_t closed_bytes_ = 0;
  size_t state_bytes_ = 0;  // What the newest closed position allocates.
  bool has_new_answer_ = false;
  Losses<State> losses_;
  std::vector<Pending> pending_ = std::vector<Pending>(kBatch);
  size_t pending_count_ = 0;
  Auditor<State> auditor_;
};

}  // namespace shunt::search::internal
