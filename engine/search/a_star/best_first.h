// SolveByAStar: A* (Hart, Nilsson and Raphael, 1968), which with a weight goes on after its first
// answer until that is proved or bettered (Hansen and Zhou, 2007).
//
// Invariant: an answer that is better than the incumbent goes through an open position, or through
// one that was merged without proof. So their least bound is a bound on every answer.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "../audit.h"
#include "../budget.h"
#include "../copies.h"
#include "../moves/blocks.h"
#include "../moves/child.h"
#include "../moves/incumbent.h"
#include "../moves/visited.h"
#include "../random.h"
#include "options.h"

namespace shunt::search::internal {

template <typename State>
class BestFirst {
 public:
  BestFirst(const AStarSettings& settings, Incumbent<State>& best)
      : settings_(settings), best_(best) {}

  // Returns why it ended, if that is not with a proof.
  End Run(State start, Budget& budget) {
    const Value total = Goal::TotalOfStart(start);
    if constexpr (OwnIsGoal<State>) {
      if (start.IsGoal()) {
        best_.NoteAnswer(total, 0, {});
        best_.NoteBound(total);
        return End::kOptimal;
      }
    }
    if constexpr (OwnHeapBytes<State>) heap_bytes_ = start.HeapBytes();
    if constexpr (kConfirms) key_bytes_ = Identity<State>::BytesElsewhere(start);
    if constexpr (OwnBound<State>) best_.NoteBound(Sum(total, Goal::Bound(start)));
    uint64_t hash = 0;
    if constexpr (OwnHash<State>) hash = Mix(start.Hash());
    // A start that cannot tell its hash must match nothing.
    visited_.Add(hash, Twin<State>(start), OwnHash<State> ? total : kInfinity<Value>);
    links_.Add({});
    Meter meter(budget);
    if (!meter.Step()) return End::kOutOfBudget;
    Expand(std::move(start), 0, total);
    const End end = Search(meter);
    NoteLeastBound();
    return end;
  }

 private:
  using Goal = Objective<State>;
  using Move = typename State::Move;
  using Value = typename Goal::Value;

  static constexpr bool kConfirms = AnyHash<State> && Identifiable<State>;

  // A position is made only when it is expanded, from its parent. Its number is that of its link
  // and of its record among the visited.
  struct Link {
    uint32_t parent = 0;  // Among the closed.
    Move move{};
  };
  struct Closed {
    State state;
    uint32_t number;
  };
  struct Open {
    double priority;
    Value bound;
    float total;  // Of equals, the one that has come furthest goes first.
    uint32_t number;

    bool operator>(const Open& other) const {
      return std::tie(priority, other.total, other.number) >
             std::tie(other.priority, total, number);
    }
  };

  End Search(Meter& meter) {
    for (size_t next_report = 64; !open_.empty() && !best_.is_settled();) {
      const Open top = open_.front();
      const auto& record = visited_[top.number];
      if (top.bound < best_.cost() && !record.is_dominated) {
        if (!settings_.anytime && best_.result().answer &&
            (AnyRank<State> || top.priority >= static_cast<double>(best_.cost())))
          return End::kAtLimit;
        if (IsFull()) return End::kOutOfMemory;
        if (!meter.Step()) return End::kOutOfBudget;
        Pop();
        const Link& link = links_[top.number];
        State state = closed_[link.parent].state;
        state.Apply(link.move);
        Expand(std::move(state), top.number, record.total);
      } else {
        // Sifting out the beaten at once is quicker than popping each.
        Pop();
        if (std::exchange(has_new_answer_, false)) DropBeaten();
      }
      if (closed_.size() >= next_report) {
        NoteLeastBound();
        next_report += next_report / 4;
      }
    }
    return End::kUnconfirmed;
  }

  void Pop() {
    std::ranges::pop_heap(open_, std::greater());
    open_.pop_back();
  }

  void DropBeaten() {
    std::erase_if(open_, [this](const Open& open) { return open.bound >= best_.cost(); });
    std::ranges::make_heap(open_, std::greater());
  }

  void NoteLeastBound() {
    Value least = merged_;
    for (const Open& open : open_) {
      if (open.bound < least && !visited_[open.number].is_dominated) least = open.bound;
    }
    best_.NoteBound(least);
  }

  // The list of the open needs room for two copies of itself when it grows.
  [[nodiscard]] bool IsFull() const {
    const size_t bytes =
        links_.size() * (sizeof(Link) + Visited<State>::kBytesPerRecord + key_bytes_) +
        closed_.size() * (sizeof(Closed) + heap_bytes_) + 2 * open_.size() * sizeof(Open);
    return bytes > settings_.memory_bytes || links_.size() > size_t{1} << 31;
  }

  [[gnu::flatten]] void Expand(State&& state, uint32_t number, Value so_far) {
    closed_.Add({std::move(state), number});
    const auto index = static_cast<uint32_t>(closed_.size() - 1);
    State& parent = closed_[index].state;
    ++best_.statistics().work;
    const auto visit = [&](const Move& move) {
      if (auditor_.IsDue()) [[unlikely]] {
        auditor_.AuditOnCopy(parent, move);
      }
      ++best_.statistics().children;
      Consider(parent, {index, move}, so_far);
    };
    parent.ForEachMove(visit);
  }

  void Consider(State& parent, const Link& link, Value so_far) {
    Child<State> child(parent, link.move, so_far);
    if (child.is_barred()) return;
    if (!Child<State>::kMustBeMade && !IsContender(child, link, so_far)) return;
    uint64_t hash = links_.size();  // Without a Hash every child counts as a new position.
    if constexpr (MoveHash<State>) hash = parent.Hash(link.move);
    Twin<State> identity;
    if constexpr (Child<State>::kMustBeMade || (OwnHash<State> && !MoveHash<State>) || kConfirms) {
      Overwrite(spare_, parent);
      spare_->Apply(link.move);
      child.Complete(*spare_);
      if (Child<State>::kMustBeMade && (child.is_barred() || !IsContender(child, link, so_far)))
        return;
      if constexpr (OwnHash<State> && !MoveHash<State>) hash = spare_->Hash();
      identity = Twin<State>(*spare_);
    }
    Offer(child, link, Mix(hash), std::move(identity));
  }

  // Takes note of an answer, and turns away what is beaten.
  bool IsContender(const Child<State>& child, const Link& link, Value so_far) {
    if constexpr (!AnyBound<State>) RefuseNegativeCost(child.total() < so_far);
    if (!child.is_goal()) return child.bound() < best_.cost();
    if (child.total() >= best_.cost()) return false;
    std::vector<Move> moves = {link.move};
    for (uint32_t number = closed_[link.parent].number; number != 0;
         number = closed_[links_[number].parent].number)
      moves.push_back(links_[number].move);
    std::reverse(moves.begin(), moves.end());
    best_.NoteAnswer(child.total(), 0, std::move(moves));
    has_new_answer_ = true;
    return false;
  }

  void Offer(const Child<State>& child, const Link& link, uint64_t hash, Twin<State> identity) {
    if (AnyHash<State> && visited_.Dominates(hash, identity, child.total())) {
      if (!kConfirms) merged_ = std::min(merged_, child.bound());
      return;
    }
    const auto total = static_cast<double>(child.total());
    auto priority = static_cast<double>(child.rank());
    if (settings_.weight != 1 && IsFinite(priority))
      priority = total + settings_.weight * (priority - total);
    open_.push_back(
        {priority, child.bound(), static_cast<float>(total), static_cast<uint32_t>(links_.size())});
    std::ranges::push_heap(open_, std::greater());
    links_.Add(link);
    visited_.Add(hash, std::move(identity), child.total());
  }

  const AStarSettings& settings_;
  Incumbent<State>& best_;
  size_t heap_bytes_ = 0;  // What one state allocates.
  size_t key_bytes_ = 0;   // What one identity allocates.
  Blocks<Link> links_;
  Visited<State> visited_;
  Blocks<Closed> closed_;
  std::vector<Open> open_;  // A heap.
  bool has_new_answer_ = false;
  Value merged_ = kInfinity<Value>;  // The least bound of what was merged without proof.
  std::optional<State> spare_;
  Auditor<State> auditor_;
};

}  // namespace shunt::search::internal
