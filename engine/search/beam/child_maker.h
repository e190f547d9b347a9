// Finds out all that the beam needs of a child, and makes the child no sooner than it must.

#pragma once

#include <cstdint>
#include <optional>

#include "../copies.h"
#include "../members.h"
#include "../moves/child.h"
#include "../positions/way.h"
#include "../random.h"

namespace shunt::search::internal {

template <typename State>
class ChildMaker {
 public:
  using Move = typename State::Move;

  // Whether a child is made in its parent's place.
  static constexpr bool kUndoes = HasUndo<State> && !kIsSmall<State>;

  // Calls `use` with the Child and its Way, unless the move is barred or `is_wanted` refuses the
  // Child.
  void Examine(State& parent, const Move& move, typename Child<State>::Value so_far, auto is_wanted,
               auto use) {
    Child<State> child(parent, move, so_far);
    if (child.is_barred() || (!kIsMadeFirst && !is_wanted(child))) return;
    uint64_t hash = 0;
    if constexpr (MoveHash<State>) hash = parent.Hash(move);
    if constexpr (MoveLikeness<State>) likeness_ = parent.Likeness(move);
    if constexpr (kIsMadeFirst || kHashes || kLikens || Way<State>::kIsConfirmed) {
      WithChild(parent, move, [&](State& made) {
        if constexpr (kIsMadeFirst) {
          child.Complete(made);
          if (child.is_barred() || !is_wanted(child)) return;
        }
        if constexpr (kHashes) hash = made.Hash();
        if constexpr (kLikens) likeness_ = made.Likeness();
        use(child, Way<State>::To(made, Mix(hash), child.total()));
      });
    } else {
      use(child, Way<State>{Mix(hash), child.total()});
    }
  }

  // The Likeness of the child that Examine is passing to `use`.
  [[nodiscard]] uint64_t likeness() const { return likeness_; }

 private:
  // These three say which figures only the child itself can give.
  static constexpr bool kIsMadeFirst = Child<State>::kMustBeMade;
  static constexpr bool kHashes = OwnHash<State> && !MoveHash<State>;
  static constexpr bool kLikens = OwnLikeness<State> && !MoveLikeness<State>;

  void WithChild(State& parent, const Move& move, auto use) {
    if constexpr (kIsSmall<State>) {
      State child = parent;
      child.Apply(move);
      use(child);
    } else if constexpr (kUndoes) {
      parent.Apply(move);
      use(parent);
      parent.Undo(move);
    } else {
      Overwrite(spare_, parent);
      spare_->Apply(move);
      use(*spare_);
    }
  }

  std::optional<State> spare_;
  uint64_t likeness_ = 0;
};

}  // namespace shunt::search::internal
