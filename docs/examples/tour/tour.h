// The travelling salesman, by 2-opt and Or-opt moves between near cities.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "map.h"
#include "shunt/search.h"

class Tour {
 public:
  // Takes the run of cities `first` to `last` from between `before` and `after`, and puts it
  // between `near` and `beside`, with `first` next to `near`. With no `last` it is a 2-opt move,
  // which joins `first` to `near` and `before` to `beside`.
  struct Move {
    int before, first, last, after, near, beside;
  };

  // It starts as a space-filling curve, so that even a short search of many cities ends well.
  explicit Tour(const Map& map) : map_(&map), order_(map.cities.size()), places_(order_.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    FollowCurve(order_, 0, {true, true});
    for (int place = 0; place < size(); ++place) places_[order_[place]] = place;
  }

  [[nodiscard]] const std::vector<int>& order() const { return order_; }

  [[nodiscard]] int64_t Cost() const {
    int64_t length = 0;
    for (const int city : order_) length += map_->Distance(city, Along(city, 1));
    return length;
  }

  std::optional<Move> Propose(shunt::search::Random& random) const {
    if (size() < 4) return std::nullopt;
    const int first = random.Below(size());
    const int near = random.Pick(map_->neighbours[first]);
    const int kind = random.Below(24);
    const int way = kind % 2 * 2 - 1;
    const int before = Along(first, -way);
    if (near == before) return std::nullopt;
    if (kind >= 12) return Move{before, first, -1, -1, near, Along(near, -way)};
    const int length = 1 + kind / 4;
    const int beside = Along(near, kind / 2 % 2 * 2 - 1);
    const auto is_outside = [&](int city) {
      return Wrap(way * (places_[city] - places_[before])) > length;
    };
    if (!is_outside(near) || !is_outside(beside)) return std::nullopt;
    return Move{before, first, Along(first, way * (length - 1)), Along(first, way * length),
                near,   beside};
  }

  // What the move would add to the length.
  [[nodiscard]] int64_t Cost(const Move& move) const {
    const auto edge = [this](int a, int b) { return map_->Distance(a, b); };
    const auto [before, first, last, after, near, beside] = move;
    const int64_t change = edge(first, near) - edge(before, first) - edge(near, beside);
    if (last < 0) return change + edge(before, beside);
    return change + edge(last, beside) + edge(before, after) - edge(last, after);
  }

  void Apply(const Move& move) {
    const auto [before, first, last, after, near, beside] = move;
    if (last < 0) return Reverse(before, first, beside);
    const bool near_comes_first = (Along(before, 1) == first) == (Along(near, 1) == beside);
    const int sooner = near_comes_first ? near : beside;
    Reverse(before, first, sooner);
    Reverse(before, sooner, after);
    if (near_comes_first) Reverse(near, last, first);
  }

 private:
  // Sorts the cities along a Hilbert curve that halves them at their medians.
  void FollowCurve(std::span<int> part, int axis, std::array<bool, 2> rises) const {
    if (part.size() < 2) return;
    const auto halve = [this](std::span<int> whole, int along, bool rising) {
      const auto middle = whole.begin() + std::ssize(whole) / 2;
      std::ranges::nth_element(whole, middle, {}, [&](int city) {
        return (rising ? 1 : -1) * map_->cities[city][along];
      });
      return std::array{std::span(whole.begin(), middle), std::span(middle, whole.end())};
    };
    const int other = 1 - axis;
    const auto halves = halve(part, axis, rises[axis]);
    const auto out = halve(halves[0], other, rises[other]);
    const auto back = halve(halves[1], other, !rises[other]);
    FollowCurve(out[0], other, rises);
    FollowCurve(out[1], axis, rises);
    FollowCurve(back[0], axis, rises);
    FollowCurve(back[1], other, {!rises[0], !rises[1]});
  }

  [[nodiscard]] int size() const { return static_cast<int>(order_.size()); }
  [[nodiscard]] int Wrap(int place) const {
    return place + (place < 0 ? size() : 0) - (place >= size() ? size() : 0);
  }
  [[nodiscard]] int Along(int city, int steps) const { return order_[Wrap(places_[city] + steps)]; }

  // Turns round the path from `first` to `last` that leads away from `outside`, or else all the
  // rest, whichever is shorter.
  void Reverse(int outside, int first, int last) {
    if (Along(outside, 1) != first) std::swap(first, last);
    int low = places_[first];
    int high = places_[last];
    int count = Wrap(high - low) + 1;
    if (2 * count > size()) {
      high = Wrap(std::exchange(low, Wrap(high + 1)) - 1);
      count = size() - count;
    }
    for (; count > 1; count -= 2, low = Wrap(low + 1), high = Wrap(high - 1)) {
      std::swap(order_[low], order_[high]);
      places_[order_[low]] = low;
      places_[order_[high]] = high;
    }
  }

  const Map* map_;
  std::vector<int> order_;
  std::vector<int> places_;  // By city.
};
