// Checks that a problem keeps the rules on which answers and proofs rest.
//
// Contest judges do not define NDEBUG, so even a debug build must run at full speed. It therefore
// audits the first few hundred moves of a search, and after them ever fewer.

#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "members.h"
#include "objective.h"
#include "positions/identity.h"

namespace shunt::search::internal {

#ifdef NDEBUG
inline constexpr bool kAudits = false;
#else
inline constexpr bool kAudits = true;
#endif

inline constexpr const char* kBoundRule = "Bound must never be worse than what is really to come";
inline constexpr const char* kStepRule =
    "Cost(move) or Score(move) must be what the move adds to Cost() or Score()";

inline void Require(bool is_kept, const char* rule) {
  if (!is_kept) throw std::logic_error(std::string("the problem breaks a rule: ") + rule);
}

// Says which of a search's moves to audit.
class AuditSchedule {
 public:
  bool IsDue() {
    if (!kAudits || --skips_ >= 0) [[likely]] {
      return false;
    }
    const int64_t late = std::max<int64_t>(++audits_ - kAllOfTheFirst, 0);
    skips_ = late * late;
    return true;
  }

 private:
  static constexpr int64_t kAllOfTheFirst = 256;

  int64_t skips_ = 0;
  int64_t audits_ = 0;
};

// Audits the moves of a beam or of IDA*.
template <typename State>
class Auditor : public AuditSchedule {
 public:
  using Move = typename State::Move;

  // Makes the move and takes it back, which leaves the state as it was.
  [[gnu::noinline]] void AuditInPlace(State& state, const Move& move) {
    const Snapshot before(state);
    if (MakeAndCompare(state, move, before)) TakeBack(state, move, before);
  }

  // Audits the move on a copy, for a search that may never make a move inside ForEachMove.
  [[gnu::noinline]] void AuditOnCopy(State& state, const Move& move) {
    const Snapshot before(state);
    State copy = state;
    if (!MakeAndCompare(copy, move, before)) return;
    Require(Snapshot(state) == before, "a move on a copy must not change the original");
    if constexpr (HasUndo<State>) TakeBack(copy, move, before);
  }

 private:
  using Costs = Objective<State>;
  using Value = typename Costs::Value;

  // The values of a position's own members, such as Cost() and Hash().
  struct Snapshot {
    explicit Snapshot(State& state) : identity(state), used(state), total(Costs::Total(state)) {
      if constexpr (OwnBound<State>) bound = Costs::Bound(state);
      if constexpr (OwnIsGoal<State>) is_goal = state.IsGoal();
      if constexpr (OwnHash<State>) hash = state.Hash();
    }

    bool operator==(const Snapshot& other) const { return Matches(other, 0); }

    [[nodiscard]] bool Matches(const Snapshot& other, Value scale) const {
      return identity == other.identity && used == other.used && hash == other.hash &&
             is_goal == other.is_goal && !Costs::Differ(total, other.total, scale) &&
             !Costs::Differ(bound, other.bound, scale);
    }

    Identity<State> identity;
    Resources<State> used;
    Value total;
    Value bound = 0;
    bool is_goal = false;
    uint64_t hash = 0;
  };

  // Makes the move, and compares the child with what its parent said of it. Returns false if the
  // move is barred.
  bool MakeAndCompare(State& state, const Move& move, const Snapshot& before) {
    const Value step = Costs::Step(state, move);
    if (step == kInfinity<Value>) return false;
    Snapshot predicted = before;  // NOLINT(performance-unnecessary-copy-initialization)
    if constexpr (MoveBound<State>) predicted.bound = Costs::Bound(state, move);
    if constexpr (MoveIsGoal<State>) predicted.is_goal = state.IsGoal(move);
    if constexpr (MoveHash<State>) predicted.hash = state.Hash(move);
    state.Apply(move);
    const Snapshot child(state);
    for (const Value figure : {step, before.total, before.bound, child.total, child.bound}) {
      if (IsFinite(figure)) scale_ = std::max(scale_, std::abs(figure));
    }
    if constexpr (Costs::kHasTotal && Costs::kHasStep)
      Require(!Costs::Differ(Sum(before.total, step), child.total, scale_), kStepRule);
    if constexpr (MoveIsGoal<State> && OwnIsGoal<State>)
      Require(predicted.is_goal == child.is_goal, "IsGoal(move) must be the child's IsGoal()");
    if constexpr (MoveHash<State> && OwnHash<State>)
      Require(predicted.hash == child.hash, "Hash(move) must be the child's Hash()");
    if (MoveIsGoal<State> ? predicted.is_goal : child.is_goal) {
      Require(!Costs::Exceeds(MoveBound<State> ? predicted.bound : child.bound, 0, scale_),
              "Bound must never be worse than what is really to come, which at a goal is 0");
    }
    if constexpr (Identifiable<State>) CompareWithEarlier(child);
    return true;
  }

  void TakeBack(State& state, const Move& move, const Snapshot& before) const {
    state.Undo(move);
    Require(Snapshot(state).Matches(before, scale_),
            "Undo(move) must restore the position that Apply(move) left");
  }

  void CompareWithEarlier(const Snapshot& child) {
    constexpr size_t kMostKept = 32;
    for (const Snapshot& other : earlier_) {
      if (other.identity != child.identity) continue;
      Require(other.hash == child.hash && (HasResources<State> || other.is_goal == child.is_goal),
              "positions that are the same by Key or == must have the same Hash and IsGoal");
      return;
    }
    if (earlier_.size() < kMostKept) earlier_.push_back(child);
  }

  Value scale_ = 0;  // The largest figure so far, which tells how much rounding to expect.
  std::vector<Snapshot> earlier_;
};

}  // namespace shunt::search::internal
