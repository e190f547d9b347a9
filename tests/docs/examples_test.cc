// The examples' programs, against brute force on cases small enough for it.

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/search/random.h"
#include "gmock/gmock.h"
#include "tests/support/process.h"

namespace shunt {
namespace {

using Order = std::vector<int>;

// Runs the program, and checks its order and its score against the least of all orders.
void ExpectBest(const std::string& command, const std::string& input, int count,
                const std::function<int(const Order&)>& cost) {
  Order order(count);
  std::iota(order.begin(), order.end(), 0);
  int least = cost(order);
  while (std::next_permutation(order.begin(), order.end())) least = std::min(least, cost(order));
  const test::Folder folder;
  folder.Write("case", input);
  const test::Finished run = folder.Shell(SHUNT_EXAMPLES "/" + command + " <case");
  std::istringstream printed(run.out);
  const Order answer(std::istream_iterator<int>(printed), {});
  ASSERT_THAT(answer, testing::UnorderedElementsAreArray(order)) << run.err;
  EXPECT_EQ(cost(answer), least);
  EXPECT_THAT(run.err, testing::EndsWith(absl::StrCat("Score = ", least, "\n")));
}

TEST(Examples, FlowshopFindsTheBestOrder) {
  for (int jobs = 1; jobs <= 7; ++jobs) {
    const int machines = 1 + jobs % 4;
    std::vector<int> times(static_cast<size_t>(jobs) * machines);
    for (search::Random random(jobs); int& time : times) time = random.Below(99);
    ExpectBest("flowshop 500", absl::StrCat(jobs, " ", machines, "\n", absl::StrJoin(times, " ")),
               jobs, [&](const Order& order) {
                 std::vector<int> free(machines + 1);
                 int total = 0;
                 for (const int job : order) {
                   for (int machine = 0; machine < machines; ++machine) {
                     free[machine + 1] =
                         std::max(free[machine], free[machine + 1]) + times[machine * jobs + job];
                   }
                   total += free.back();
                 }
                 return total;
               });
  }
}

TEST(Examples, TourFindsTheShortest) {
  for (const int cities : {1, 3, 4, 5, 8}) {
    std::vector<int> xy(size_t{2} * cities);
    for (search::Random random(cities); int& value : xy) value = random.Below(99);
    ExpectBest("tour 1", absl::StrCat(cities, "\n", absl::StrJoin(xy, " ")), cities,
               [&](const Order& order) {
                 int length = 0;
                 for (int from = order.back(); const int to : order) {
                   length += static_cast<int>(std::lround(
                       std::hypot(xy[2 * from] - xy[2 * to], xy[2 * from + 1] - xy[2 * to + 1])));
                   from = to;
                 }
                 return length;
               });
  }
}

TEST(Examples, WindowsFindsTheShortestTourThatIsInTime) {
  constexpr int kLate = 1'000'000;
  for (int seed = 0; seed < 24; ++seed) {
    search::Random random(seed);
    const int places = 1 + seed % 8;
    std::vector<int> travel(size_t{1} * places * places);
    for (int& time : travel) time = random.Below(50);
    // Going round in the order of their numbers is in time.
    std::vector<int> windows = {0, kLate};
    for (int place = 1, time = 0; place < places; ++place) {
      time += travel[(place - 1) * places + place];
      windows.insert(windows.end(),
                     {std::max(time - random.Below(70), 0), time + random.Below(70)});
    }
    ExpectBest("windows 100",
               absl::StrCat(places, "\n", absl::StrJoin(travel, " "), "\n",
                            absl::StrJoin(windows, " "), "\n# A remark"),
               places, [&](const Order& order) {
                 int total = order[0] == 0 ? 0 : kLate;
                 for (int step = 0, time = 0; step < places; ++step) {
                   const size_t to = order[(step + 1) % places];
                   const int road = travel[size_t{1} * order[step] * places + to];
                   time = std::max(time + road, windows[2 * to]);
                   total += road + (time > windows[2 * to + 1] ? kLate : 0);
                 }
                 return total;
               });
  }
}

// The last line that the example prints on stderr.
std::string LastWords(const std::string& command, const std::string& input) {
  const test::Folder folder;
  folder.Write("case", input);
  return folder.Shell(SHUNT_EXAMPLES "/" + command + " <case 2>&1 >/dev/null | tail -n 1").out;
}

TEST(Examples, FlowshopReadsEachUsualLayout) {
  const std::string rows = "31 12 47 25\r\n18 56 22 40\r\n63 29 14 37\r\n";
  const std::string score = LastWords("flowshop 99", "4 3\n" + rows);
  EXPECT_THAT(score, testing::StartsWith("Score = "));
  EXPECT_EQ(LastWords("flowshop 99",
                      "4 3\n0 31 1 18 2 63\n0 12 1 56 2 29\n0 47 1 22 2 14\n0 25 1 40 2 37\n"),
            score);
  const std::string heading =
      "number of jobs, number of machines, initial seed, upper bound and lower bound :\n";
  const std::string two = heading + " 1 1 7 5 5\nprocessing times :\n 5\n" + heading +
                          " 4 3 8736 250 200\nprocessing times :\n" + rows;
  EXPECT_EQ(LastWords("flowshop 99 case=2", two), score);
  EXPECT_EQ(LastWords("flowshop 99", two), "choose a case with case=N, from 1 to 2\n");
  EXPECT_EQ(LastWords("flowshop 99", "4 3\n" + rows + "7"),
            "line 5: expected the end of the case, but found \"7\"\n");
}

TEST(Examples, TourReadsTsplibOrNamesWhatItCannot) {
  const auto tour = [](const std::string& type) {
    return LastWords(
        "tour 0",
        "NAME: three\nCOMMENT : A triangle\nTYPE : TSP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE : " + type +
            "\nNODE_COORD_SECTION\n1 0 0\n2 1.0e+01 0\n3 0 10\nEOF\n");
  };
  EXPECT_EQ(tour("EUC_2D"), "Score = 34\n");
  EXPECT_EQ(tour("CEIL_2D"), "Score = 35\n");
  EXPECT_EQ(tour("ATT"), "Score = 13\n");
  EXPECT_EQ(tour("GEO"),
            "line 5: expected distances of type EUC_2D, CEIL_2D or ATT, but found \"GEO\"\n");
}

TEST(Examples, PyramidSortsAnUpturnedOneAndNamesARepeat) {
  std::vector<int> numbers(465);
  std::iota(numbers.rbegin(), numbers.rend(), 0);
  const test::Folder folder;
  folder.Write("case", absl::StrJoin(numbers, " "));
  const test::Finished run = folder.Shell(SHUNT_EXAMPLES "/pyramid 0.1 log=1000 <case");
  std::istringstream printed(run.out);
  const std::vector<int> words(std::istream_iterator<int>(printed), {});
  ASSERT_EQ(words.size(), 1 + 4 * words.at(0));
  const auto at = [&](int row, int column) -> int& {
    return numbers.at(row * (row + 1) / 2 + column);
  };
  for (auto swap = words.begin() + 1; swap != words.end(); swap += 4) {
    ASSERT_THAT(
        std::pair(swap[2] - swap[0], swap[3] - swap[1]),
        testing::AnyOf(std::pair(0, 1), std::pair(0, -1), std::pair(-1, 0), std::pair(-1, -1)));
    std::swap(at(swap[0], swap[1]), at(swap[2], swap[3]));
  }
  for (int row = 0; row < 29; ++row) {
    for (int column = 0; column <= row; ++column)
      ASSERT_LT(at(row, column), std::min(at(row + 1, column), at(row + 1, column + 1)));
  }
  EXPECT_THAT(run.err, testing::StartsWith("pass 1, turn 1000: kept 1 of "));
  EXPECT_THAT(run.err, testing::EndsWith(absl::StrCat("Score = ", words[0], "\n")));
  EXPECT_EQ(LastWords("pyramid 1", "7\n3 7"),
            "line 2: expected a number that has not come before, but found \"7\"\n");
}

TEST(Examples, RefuseBadArgumentsAndCases) {
  for (const std::string command : {"flowshop", "flowshop 1 idel=2", "tour 1 hot=warm",
                                    "flowshop 1 <<<'2 2 1 1 1'", "tour 1 <<<'2 1 1'"}) {
    EXPECT_EQ(test::Folder().Shell(SHUNT_EXAMPLES "/" + command).exit, 2) << command;
  }
}

}  // namespace
}  // namespace shunt
