// The ways with one key, of which none dominates another.
//
// Without resources that is a single way. With one resource the ways form a treap (Seidel and
// Aragon, 1996) in the order of their use of it. Invariant: in that order their totals fall, so the
// ways that dominate a newcomer, or that it dominates, lie beside its own place, and one descent
// finds them. With several resources there is no such order, and the ways form a list along their
// right branches.

#pragma once

#include <cstdint>
#include <utility>

#include "../members.h"
#include "../random.h"
#include "way.h"

namespace shunt::search::internal {

// A view of the front at `root`. `Ways` gives the way of each number.
template <typename State, typename Ways>
class Front {
 public:
  Front(uint32_t& root, Ways& ways) : root_(root), ways_(ways) {}

  // The number of any one of its ways, or kNoWay.
  [[nodiscard]] uint32_t any() const { return root_; }

  // The number of a way that dominates this one, or kNoWay.
  [[nodiscard]] uint32_t FindDominant(const Way<State>& way) const {
    uint32_t number = root_;
    while (number != kNoWay && !ways_[number].Dominates(way)) {
      if constexpr (!HasResources<State>) {
        return kNoWay;
      } else {
        number = BranchTowards(way, number);
      }
    }
    return number;
  }

  // Adds a way that none dominates, and calls `drop` with the number of each that it replaces.
  void Add(uint32_t number, auto drop) {
    if constexpr (HasResources<State>) {
      const Way<State>& way = ways_[number];
      for (uint32_t* link = &root_; *link != kNoWay;) {
        if (way.Dominates(ways_[*link])) {
          drop(Unlink(link));
        } else {
          link = &BranchTowards(way, *link);
        }
      }
      Link(number);
    } else if (const uint32_t old = std::exchange(root_, number); old != kNoWay) {
      drop(old);
    }
  }

 private:
  static constexpr bool kIsList = Way<State>::kResources != 1;

  uint32_t& BranchTowards(const Way<State>& way, uint32_t from) const {
    Way<State>& other = ways_[from];
    return other.branches[kIsList || other.used.AreWithin(way.used) ? 1 : 0];
  }

  // Puts the way above all that have a lower priority, and splits those between its branches.
  void Link(uint32_t number) {
    Way<State>& way = ways_[number];
    uint32_t* link = &root_;
    while (!kIsList && *link != kNoWay && Mix(*link) > Mix(number))
      link = &BranchTowards(way, *link);
    uint32_t rest = std::exchange(*link, number);
    uint32_t* left = &way.branches.front();
    uint32_t* right = &way.branches.back();
    while (!kIsList && rest != kNoWay) {
      uint32_t*& side = ways_[rest].used.AreWithin(way.used) ? left : right;
      *side = rest;
      side = &BranchTowards(way, rest);
      rest = *side;
    }
    *left = kNoWay;
    *right = rest;
  }

  // Replaces a way by the merger of its branches, and returns its number.
  uint32_t Unlink(uint32_t* link) {
    const uint32_t number = *link;
    auto [left, right] = ways_[number].branches;
    while (left != kNoWay && right != kNoWay) {
      const bool is_left = Mix(left) > Mix(right);
      uint32_t& higher = is_left ? left : right;
      *link = higher;
      link = &ways_[higher].branches[is_left ? 1 : 0];
      higher = *link;
    }
    *link = left != kNoWay ? left : right;
    return number;
  }

  uint32_t& root_;
  Ways& ways_;
};

}  // namespace shunt::search::internal
