#include <stdexcept>
#include <utility>
#include <vector>

#include "engine/search/a_star.h"
#include "engine/search/beam.h"
#include "engine/search/ida_star.h"
#include "gmock/gmock.h"
#include "tests/engine/search/graphs.h"

namespace shunt::search {
namespace {

using Walker = FullTraveller<int>;
using Edges = std::vector<Walker::Move>;

class HintsTest : public testing::TestWithParam<int> {
 protected:
  [[nodiscard]] ResultOf<Walker> Solve(const Hints<Walker>& hints,
                                       int64_t work = kUnlimitedWork) const {
    Budget budget({.work = work});
    const Walker start{{&graph}};
    if (GetParam() == 0) return SolveByBeam(start, budget, {}, hints);
    if (GetParam() == 1) return SolveByAStar(start, budget, {}, hints);
    return SolveByIda(start, budget, {}, hints);
  }

  // Going straight to the goal costs 9, by way of 1 costs 7, and by way of 2 costs 5.
  const Graph<int> graph{{{{0, 3, 9}, {0, 1, 1}, {0, 2, 3}}, {{1, 3, 6}}, {{2, 3, 2}}, {}}, 3};
  const Edges fair = {{0, 1, 1}, {1, 3, 6}};
};

TEST_P(HintsTest, AKnownAnswerStandsUntilABetterIsFound) {
  const auto hurried = Solve({.known = fair}, 0);
  EXPECT_EQ(hurried.end, End::kOutOfBudget);
  EXPECT_EQ(hurried.answer, fair);
  EXPECT_EQ(hurried.value, 7);
  std::vector<int64_t> heard;
  const auto best = Solve({.known = fair, .on_answer = [&](const ResultOf<Walker>& result) {
                             EXPECT_EQ(graph.LengthOf(result.answer.value()), result.value);
                             heard.push_back(result.value);
                           }});
  EXPECT_THAT(heard, testing::ElementsAre(5));
  EXPECT_EQ(StateAfter(Walker{{&graph}}, best.answer.value()).node, 3);
  const auto proved = Solve({.known = best.answer});
  EXPECT_EQ(proved.end, End::kOptimal);
  EXPECT_EQ(proved.answer, best.answer);
}

TEST_P(HintsTest, AKnownAnswerThatIsNoneIsRefused) {
  for (const auto& bad : {std::pair(Edges{{0, 1, 1}}, "stops short"),
                          std::pair(Edges{{0, 1, 1}, {1, 3, 0}}, "not allowed: number 2"),
                          std::pair(Edges{{0, 3, 9}, {0, 3, 9}}, "past its end")}) {
    EXPECT_THAT([&] { return Solve({.known = bad.first}); },
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(bad.second)));
  }
}

TEST(Hints, AKnownAnswerIsReturnedEvenIfThereIsABetterValueToBeat) {
  const Graph<int> graph{{{{0, 1, 9}, {0, 1, 5}}, {}}, 1};
  const auto solve = [&](int weight, int to_beat) {
    Budget budget;
    return SolveByBeam(Walker{{&graph}}, budget, {.to_beat = to_beat},
                       {.known = Edges{{0, 1, weight}}});
  };
  EXPECT_EQ(solve(5, 5).end, End::kOptimal);
  const auto beaten = solve(9, 5);
  EXPECT_EQ(beaten.end, End::kAtLimit);
  EXPECT_EQ(beaten.value, 9);
  EXPECT_EQ(beaten.bound, 5);
}

INSTANTIATE_TEST_SUITE_P(BeamAStarAndIda, HintsTest, testing::Range(0, 3));

}  // namespace
}  // namespace shunt::search
