// A contestant's first solver for a round trip through towns: main [REACH]
//
// It goes to the nearest town each time. Then it reverses any stretch of up to REACH towns whose
// reversal shortens the tour.

#include <algorithm>
#include <cmath>
#include <complex>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

constexpr int kReach = 3;

int main(int argc, char** argv) {
  const int reach = argc > 1 ? std::stoi(argv[1]) : kReach;
  int count = 0;
  std::cin >> count;
  std::vector<std::complex<double>> towns;
  for (double x = 0, y = 0; std::cin >> x >> y;) towns.emplace_back(x, y);
  std::vector<int> tour(count);
  std::iota(tour.begin(), tour.end(), 0);
  const auto distance = [&](int from, int to) {
    return std::abs(towns[tour[from % count]] - towns[tour[to % count]]);
  };
  for (int place = 1; place < count; ++place) {
    for (int other = place + 1; other < count; ++other) {
      if (distance(place - 1, other) < distance(place - 1, place))
        std::swap(tour[place], tour[other]);
    }
  }
  for (bool shortened = true; shortened;) {
    shortened = false;
    for (int first = 1; first < count; ++first) {
      for (int last = first + 1; last < std::min(first + reach, count); ++last) {
        const double saved = distance(first - 1, first) + distance(last, last + 1) -
                             distance(first - 1, last) - distance(first, last + 1);
        if (saved < 1e-6) continue;
        std::reverse(tour.begin() + first, tour.begin() + last + 1);
        shortened = true;
      }
    }
  }
  for (const int town : tour) std::cout << town << '\n';
}
