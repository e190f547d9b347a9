// Places with time windows, and what follows from the windows alone. Place 0 is the depot, where a
// tour starts at time 0 and ends.

#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <utility>
#include <vector>

#include "shunt/search.h"

inline constexpr int kMostPlaces = 256;
using Places = std::bitset<kMostPlaces>;
using Matrix = std::vector<std::vector<int>>;

struct Window {
  int earliest;  // Whoever comes sooner waits.
  int latest;
};

struct Place {
  struct Link {
    int place;
    int time;
  };

  Window window{};
  Places before;                // Those that every tour must visit sooner.
  std::vector<Link> roads;      // Those that can come next, with the time to get there.
  std::vector<Link> deadlines;  // The last moment to leave for each other place, soonest first.
  // Every road costs at least the `leaving` of its start plus the `entering` of its end.
  int leaving = 0;
  int entering = 0;
  uint64_t hash = 0;
};

class Network {
 public:
  Network(const Matrix& travel, const std::vector<Window>& windows) : places_(windows.size()) {
    shunt::search::Random random(1);
    for (int place = 0; place < size(); ++place)
      places_[place] = {.window = windows[place], .hash = random.Bits()};
    OrderPlaces(Shortest(travel));
    FindRoads(travel);
    PriceRoads();
  }

  [[nodiscard]] int size() const { return static_cast<int>(places_.size()); }
  const Place& operator[](int place) const { return places_[place]; }

 private:
  // By the algorithm of Floyd and Warshall. No tour passes through the depot.
  [[nodiscard]] Matrix Shortest(Matrix times) const {
    for (int via = 1; via < size(); ++via) {
      const std::vector<int> onward = times[via];
      for (std::vector<int>& row : times) {
        std::ranges::transform(row, onward, row.begin(), [there = row[via]](int direct, int rest) {
          return std::min(direct, there + rest);
        });
      }
    }
    return times;
  }

  void OrderPlaces(const Matrix& shortest) {
    for (int from = 1; from < size(); ++from) {
      Place& place = places_[from];
      for (int to = 0; to < size(); ++to) {
        if (to == from) continue;
        const int deadline = places_[to].window.latest - shortest[from][to];
        if (deadline < place.window.earliest) {
          place.before.set(to);
        } else if (deadline < place.window.latest) {
          place.deadlines.push_back({to, deadline});
        }
      }
      std::ranges::sort(place.deadlines, {}, &Place::Link::time);
    }
  }

  // A road is of no use if it arrives too late, or skips a place that must come between its ends.
  void FindRoads(const Matrix& travel) {
    for (int from = 0; from < size(); ++from) {
      Places later;
      for (int to = 1; to < size(); ++to) later[to] = from == 0 || places_[to].before[from];
      const int start = from == 0 ? 0 : places_[from].window.earliest;
      for (int to = 0; to < size(); ++to) {
        const Places between = to == 0 ? later : later & places_[to].before;
        if ((to != from || size() == 1) && between.none() &&
            start + travel[from][to] <= places_[to].window.latest)
          places_[from].roads.push_back({to, travel[from][to]});
      }
    }
  }

  // Takes from each place's roads what the cheapest of them costs, and then does the same for what
  // is left of the roads that lead to each place.
  void PriceRoads() {
    std::vector<bool> is_priced(size());
    for (Place& from : places_) {
      if (!from.roads.empty())
        from.leaving = std::ranges::min(from.roads, {}, &Place::Link::time).time;
      for (const auto [to, time] : from.roads) {
        int& entering = places_[to].entering;
        entering = is_priced[to] ? std::min(entering, time - from.leaving) : time - from.leaving;
        is_priced[to] = true;
      }
    }
  }

  std::vector<Place> places_;
};
