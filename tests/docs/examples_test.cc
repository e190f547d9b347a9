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

TEST(Examples, RefuseBadArgumentsAndCases) {
  for (const std::string command : {"flowshop", "flowshop 1 idel=2", "tour 1 hot=warm",
                                    "flowshop 1 <<<'2 2 1 1 1'", "tour 1 <<<'2 1 1'"}) {
    EXPECT_EQ(test::Folder().Shell(SHUNT_EXAMPLES "/" + command).exit, 2) << command;
  }
}

}  // namespace
}  // namespace shunt
