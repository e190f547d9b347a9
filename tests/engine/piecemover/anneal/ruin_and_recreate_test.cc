#include "engine/piecemover/anneal/ruin_and_recreate.h"

#include <string>

#include "engine/piecemover/anneal/tuning.h"
#include "engine/piecemover/generator.h"
#include "engine/piecemover/verifier.h"
#include "gtest/gtest.h"
#include "tests/engine/piecemover/timetable/random_timetables.h"

namespace shunt::piecemover {
namespace {

class Changes : public testing::TestWithParam<GeneratorOptions> {
 protected:
  Changes() { Dispatcher(solution.timetable).BreakDeadlocks(); }

  const Board board = Generate(GetParam(), 1).board;
  const Tuning tuning = TuningFor(Traits(board));
  ThreadContext context{search::Random(1)};
  search::Budget budget{{.work = 100}};
  Solution solution = Construct(board, tuning.construction, context, budget, budget).value();
  const Window whole = solution.layout.lattice().board();
};

TEST_P(Changes, ARuinSavesWhatItSaysAndIsRestoredExactly) {
  Timetable& timetable = solution.timetable;
  const Plan before = Dispatcher::Pushes(timetable);
  Ruin ruin(timetable, tuning.anneal.ruin, whole, context.random);
  size_t routes = 0;
  for (const Square piece : board.Pieces()) {
    ruin.Make({timetable.lattice().CellOf(piece), 0});
    int saved = 0;
    for (int index = 0; index < std::ssize(ruin.routes()); ++index) saved += ruin.saving(index);
    ASSERT_EQ(timetable.cost() + saved, before.size());
    routes += ruin.routes().size();
    ruin.Restore();
    ASSERT_EQ(Dispatcher::Pushes(timetable), before);
  }
  EXPECT_GT(routes, 3 * board.Pieces().size() / 2);
}

TEST_P(Changes, EachLeavesAValidAnswerWithinItsAllowance) {
  RuinAndRecreate state(solution, tuning.anneal.ruin, tuning.anneal.recreate,
                        {whole, whole, 0.5, /*strict=*/true}, context.finder, context.random);
  const int first_cost = solution.cost();
  const Board first_layout = solution.layout.ToBoard();
  for (int change = 0; change < 600; ++change) {
    const int allowance = change % 8 == 0 ? 1 : 0;
    const int most = solution.cost() + allowance;
    state.TryChange(context.random, allowance);
    const Plan plan = Dispatcher::Pushes(solution.timetable);
    ASSERT_LE(solution.cost(), most);
    ASSERT_EQ(plan.size(), solution.cost());
    ASSERT_EQ(Verify(board, plan), absl::OkStatus());
    ASSERT_EQ(BoardAt(solution.timetable, kLastSlot), solution.layout.ToBoard());
  }
  EXPECT_LT(solution.cost(), first_cost);
  EXPECT_NE(solution.layout.ToBoard(), first_layout);
}

INSTANTIATE_TEST_SUITE_P(Boards, Changes,
                         testing::Values(GeneratorOptions{16, 0.15, 1},
                                         GeneratorOptions{12, 0.3, 2},
                                         GeneratorOptions{20, 0.1, 4}),
                         [](const auto& info) { return std::to_string(info.index); });

}  // namespace
}  // namespace shunt::piecemover
