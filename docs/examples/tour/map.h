// Cities in the plane, and for each a few others that a short tour might join it to.

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

struct Map {
  using City = std::array<double, 2>;
  // Distances are rounded to the nearest integer, or else divided and rounded up.
  struct Metric {
    bool rounds_up = false;
    double divisor = 1;  // This divides the square of a distance.
  };

  Map(std::vector<City> all, int most_neighbours, Metric rounding)
      : cities(std::move(all)),
        metric(rounding),
        neighbours(cities.size()),
        tree_(cities.size()),
        boxes_(cities.size()) {
    std::iota(tree_.begin(), tree_.end(), 0);
    Split(tree_);
    for (int city = 0; city < std::ssize(cities); ++city) FindNeighbours(city, most_neighbours);
  }

  [[nodiscard]] int64_t Distance(int a, int b) const {
    const double squared = Squared(cities[a], cities[b]);
    if (metric.rounds_up)
      return static_cast<int64_t>(std::ceil(std::sqrt(squared / metric.divisor)));
    return static_cast<int64_t>(
        std::sqrt(squared) + 0.5);  // NOLINT(bugprone-incorrect-roundings): it is never negative.
  }

  std::vector<City> cities;
  Metric metric;
  std::vector<std::vector<int>> neighbours;

 private:
  struct Box {
    City low;
    City high;
  };
  using Nearest = std::vector<std::pair<double, int>>;  // Squared distances and cities, rising.
  static constexpr double kFar = std::numeric_limits<double>::infinity();

  static double Squared(const City& a, const City& b) {
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]);
  }

  // Makes a k-d tree. The middle city of each part divides it, and has the box round the part.
  void Split(std::span<int> part) {
    if (part.empty()) return;
    Box box{cities[part[0]], cities[part[0]]};
    for (const int city : part) {
      for (const int axis : {0, 1}) {
        box.low[axis] = std::min(box.low[axis], cities[city][axis]);
        box.high[axis] = std::max(box.high[axis], cities[city][axis]);
      }
    }
    const int axis = box.high[0] - box.low[0] > box.high[1] - box.low[1] ? 0 : 1;
    const auto middle = part.begin() + std::ssize(part) / 2;
    std::ranges::nth_element(part, middle, {}, [&](int city) { return cities[city][axis]; });
    boxes_[*middle] = box;
    Split({part.begin(), middle});
    Split({middle + 1, part.end()});
  }

  // The squared distance from the city to the nearest that the part may have within the region.
  [[nodiscard]] double Reach(int city, std::span<const int> part, const Box& region) const {
    if (part.empty()) return kFar;
    const Box& box = boxes_[part[part.size() / 2]];
    City nearest{};
    for (const int axis : {0, 1}) {
      const double low = std::max(box.low[axis], region.low[axis]);
      const double high = std::min(box.high[axis], region.high[axis]);
      if (low > high) return kFar;
      nearest[axis] = std::clamp(cities[city][axis], low, high);
    }
    return Squared(cities[city], nearest);
  }

  // Betters `nearest` with the part's cities that are within the region.
  void Search(int city, std::span<const int> part, const Box& region, Nearest& nearest) const {
    const int middle = part[part.size() / 2];
    const auto [x, y] = cities[middle];
    if (const std::pair found(Squared(cities[city], cities[middle]), middle);
        found < nearest.back() && middle != city && x >= region.low[0] && x <= region.high[0] &&
        y >= region.low[1] && y <= region.high[1]) {
      nearest.pop_back();
      nearest.insert(std::ranges::upper_bound(nearest, found), found);
    }
    const std::array halves = {part.first(part.size() / 2), part.subspan(part.size() / 2 + 1)};
    const std::array reach = {Reach(city, halves[0], region), Reach(city, halves[1], region)};
    const int first = reach[1] < reach[0] ? 1 : 0;
    for (const int half : {first, 1 - first}) {
      if (reach[half] < nearest.back().first) Search(city, halves[half], region, nearest);
    }
  }

  // The nearest cities alone would never lead out of a cluster, so each quadrant has its share.
  void FindNeighbours(int city, int most) {
    const auto add = [&](const Box& region, int count) {
      Nearest nearest(count, {kFar, 0});
      Search(city, tree_, region, nearest);
      for (const auto& [squared, other] : nearest) {
        if (squared < kFar && std::ssize(neighbours[city]) < most &&
            std::ranges::count(neighbours[city], other) == 0)
          neighbours[city].push_back(other);
      }
    };
    const auto [x, y] = cities[city];
    const auto past = [](double place, double way) { return std::nextafter(place, way * kFar); };
    for (const Box& quadrant :
         {Box{{past(x, 1), y}, {kFar, kFar}}, Box{{-kFar, past(y, 1)}, {x, kFar}},
          Box{{-kFar, -kFar}, {past(x, -1), y}}, Box{{x, -kFar}, {kFar, past(y, -1)}}}) {
      if (most >= 5) add(quadrant, most / 5);
    }
    add({{-kFar, -kFar}, {kFar, kFar}}, most);
  }

  std::vector<int> tree_;
  std::vector<Box> boxes_;  // By city.
};
