// The travelling salesman with time windows: visit every place within its window, and travel for
// as short a time as can be. Waiting is free.

#pragma once

#include <algorithm>
#include <cstdint>

#include "network.h"

// The first few places of a tour.
class Route {
 public:
  struct Move {
    int place;
    int travel;
    // A place is the same move by whichever road it is reached.
    bool operator==(const Move& other) const { return place == other.place; }
  };

  struct Position {
    Places open;  // Still to be visited. The depot is the last of them.
    int place = 0;
    int left = 0;  // The number that are open.
    bool operator==(const Position&) const = default;
  };

  explicit Route(const Network& network) : network_(&network) {
    for (int place = 0; place < network.size(); ++place) {
      position_.open.set(place);
      least_to_go_ += network[place].leaving + network[place].entering;
    }
    position_.left = network.size();
  }

  void ForEachMove(auto visit) const {
    for (const auto [place, travel] : At(position_.place).roads) {
      if (position_.open[place] && (place != 0 || position_.left == 1) && IsInTime({place, travel}))
        visit(Move{place, travel});
    }
  }

  void Apply(const Move& move) {
    least_to_go_ = Bound(move);
    time_ = Arrival(move);
    visited_hash_ ^= At(move.place).hash;
    position_.open[move.place] = false;
    position_.place = move.place;
    --position_.left;
  }

  [[nodiscard]] static int Cost(const Move& move) { return move.travel; }
  [[nodiscard]] bool IsGoal(const Move& /*move*/) const { return position_.left == 1; }

  // Each open place has still to be entered and left.
  [[nodiscard]] int Bound(const Move& move) const {
    return least_to_go_ - At(position_.place).leaving - At(move.place).entering;
  }

  // Of two routes to one position, the one that is no later and no dearer dominates the other.
  [[nodiscard]] uint64_t Hash() const { return visited_hash_ + position_.place; }
  [[nodiscard]] const Position& Key() const { return position_; }
  [[nodiscard]] int UsedResources() const { return time_; }

 private:
  [[nodiscard]] const Place& At(int place) const { return (*network_)[place]; }

  [[nodiscard]] int Arrival(const Move& move) const {
    return std::max(time_ + move.travel, At(move.place).window.earliest);
  }

  // For this place, and for every open one after it.
  [[nodiscard]] bool IsInTime(const Move& move) const {
    const Place& next = At(move.place);
    const int arrival = Arrival(move);
    if (arrival > next.window.latest || (next.before & position_.open).any()) return false;
    for (const auto [place, deadline] : next.deadlines) {
      if (deadline >= arrival) break;
      if (position_.open[place]) return false;
    }
    return true;
  }

  const Network* network_;
  Position position_;
  uint64_t visited_hash_ = 0;
  int time_ = 0;
  int least_to_go_ = 0;
};
