#include "engine/search/budget.h"

#include "gtest/gtest.h"

namespace shunt::search {
namespace {

int64_t StepsAllowed(Budget& budget) {
  Meter meter(budget);
  int64_t steps = 0;
  while (meter.Step()) ++steps;
  return steps;
}

TEST(Budget, AllowsExactlyTheWorkLimit) {
  for (const int64_t work : {0, 1, 17, 100'003}) {
    Budget budget({.work = work});
    EXPECT_EQ(StepsAllowed(budget), work);
    EXPECT_EQ(budget.work(), work);
    EXPECT_EQ(budget.FractionSpent(), 1);
  }
}

TEST(Budget, AStageTakesItsShareOfWhatIsLeftAndChargesItsParent) {
  Budget budget({.work = 1000});
  budget.Spend(200);
  Budget stage = budget.Stage(0.25);
  EXPECT_EQ(StepsAllowed(stage), 200);
  EXPECT_EQ(budget.work_left(), 600);
  Budget capped = budget.Stage(0.5, 10);
  EXPECT_EQ(StepsAllowed(capped), 10);
}

TEST(Budget, EndsAtTheDeadlineAndOnCancellation) {
  Budget late({.deadline = Clock::now()});
  EXPECT_EQ(StepsAllowed(late), 0);
  std::atomic<bool> cancelled = false;
  Budget budget({.cancelled = &cancelled});
  EXPECT_FALSE(budget.Exhausted());
  cancelled = true;
  EXPECT_TRUE(budget.Stage(1).Exhausted());
}

TEST(Budget, ReportsTheBestAnswerAndBoundOfAllStagesButAsides) {
  std::atomic<bool> seen = false;
  Progress last;
  Budget budget({.cancelled = &seen}, [&](const Progress& progress) {
    last = progress;
    seen = true;
  });
  budget.ReportValue(9);
  budget.Stage(0.5).ReportValue(7);
  budget.ReportValue(8);
  budget.ReportBound(4);
  budget.ReportBound(3);
  budget.Aside(1).Stage(1).ReportBound(6);
  StepsAllowed(budget);
  EXPECT_EQ(last.value, 7);
  EXPECT_EQ(last.bound, 4);
}

TEST(Budget, StoppingReachesStagesButNotParents) {
  Budget whole;
  Budget aside = whole.Aside(10);
  Budget stage = aside.Stage(1);
  stage.Spend(3);
  EXPECT_FALSE(stage.Interrupted());
  aside.Stop();
  EXPECT_TRUE(stage.Interrupted());
  EXPECT_FALSE(whole.Interrupted());
  EXPECT_EQ(whole.work(), 3);
}

}  // namespace
}  // namespace shunt::search
