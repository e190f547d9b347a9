#include <atomic>
#include <functional>

#include "absl/strings/str_join.h"
#include "engine/piecemover/gather/gather.h"
#include "engine/piecemover/gather/snake.h"
#include "engine/piecemover/generator.h"
#include "engine/piecemover/pushes/position.h"
#include "engine/piecemover/verifier.h"
#include "engine/search/random.h"
#include "gmock/gmock.h"
#include "io/piecemover/board_file.h"
#include "strategies/piecemover/catalogue.h"
#include "strategies/piecemover/piece_mover.h"
#include "tests/engine/piecemover/drawn_boards.h"
#include "tests/support/brute_force.h"
#include "tests/support/puzzles.h"

namespace shunt::piecemover {
namespace {

using games::Status;

games::Solution Solve(const Board& board, const std::string& spec, int64_t work = 2000,
                      int threads = 1) {
  return test::Solve(FormatBoard(board), spec, {.work = work}, threads);
}

// The moves of walking each piece to its place, with no trains.
int WalkingMoves(const Board& board) {
  return static_cast<int>(SortAlongSnake(board, search::Budget()).value().size());
}

TEST(Gather, ConveyorsSortAnyBoardThatIsAThirdFullInFewMoves) {
  for (int seed = 1; seed <= 60; ++seed) {
    const int size = 12 + seed;
    const int most = size * size * (1 + seed % 10) / 33;
    const Board board =
        seed % 3 == 0 ? Drawn(size, most, seed) : Scattered(size, most, 1 + seed % 4, seed);
    SCOPED_TRACE(FormatBoard(board));
    const Plan plan = Gather(board, search::Budget()).value();
    ASSERT_EQ(Verify(board, plan), absl::OkStatus());
    EXPECT_LT(plan.size(), 6 * board.Pieces().size() + board.colours.size());
  }
}

TEST(PieceMoverStrategies, ACancelledAnnealIsCooledBeforeItIsReturned) {
  const Board board = Generate({40, 0.15, 4}, 1).board;
  std::atomic<bool> cancelled = false;
  std::vector<double> values;
  search::Budget budget({.work = 10'000'000, .cancelled = &cancelled},
                        [&](const search::Progress& progress) {
                          cancelled = cancelled || progress.work > 2000;
                          if (std::string(progress.phase) == "cooling quickly")
                            values.push_back(progress.value.value_or(0));
                        });
  budget.ShowEveryChange();
  const Outcome outcome = kAnneal.solve(board, {}, {}, {budget});
  ASSERT_FALSE(values.empty());
  EXPECT_LT(outcome.plan.value().size(), values.front());
  EXPECT_EQ(Verify(board, outcome.plan.value()), absl::OkStatus());
}

TEST(Gather, FinishesOnBoardsFullToItsLimit) {
  search::Budget budget;
  for (int size = 3; size <= 14; ++size) {
    for (int colours = 1; colours <= kMaxColours; ++colours) {
      const Board board = Scattered(size, size * (size - 2), colours, size * colours);
      ASSERT_EQ(Verify(board, Gather(board, budget).value()), absl::OkStatus())
          << FormatBoard(board);
    }
  }
}

TEST(PieceMoverStrategies, IdaAgreesWithBruteForceAndItsBoundHolds) {
  for (int seed = 1; seed <= 40; ++seed) {
    const Board board = Scattered(3 + seed % 2, 4 + seed % 3, 1 + seed % 5 % 3, seed);
    const std::optional<int> truth = test::FewestPushes(board);
    EXPECT_LE(Position(board).LeastMoves(), truth);
    for (const char* spec : {"ida", "ida:table_mb=0", "auto"}) {
      const games::Solution solution = Solve(board, spec, 1'000'000);
      EXPECT_EQ(solution.status, Status::kOptimal) << spec << " " << seed;
      EXPECT_EQ(solution.moves, truth) << spec << " " << seed;
    }
  }
}

TEST(PieceMoverStrategies, AllAgreeWithBruteForceOnDrawnBoards) {
  for (int seed = 1; seed <= 40; ++seed) {
    const Board board = Drawn(4, 5 + seed % 2, seed);
    const int truth = test::FewestPushes(board).value();
    for (const std::string spec : {"auto", "ida", "anneal", "beam:width=8", "gather"}) {
      SCOPED_TRACE(spec + '\n' + FormatBoard(board));
      const bool is_exact = spec == "auto" || spec == "ida";
      const games::Solution solution = Solve(board, spec, is_exact ? 1'000'000 : 500);
      ASSERT_GE(solution.moves, truth);
      ASSERT_LE(solution.lower_bound, truth);
      ASSERT_TRUE(!is_exact || solution.status == Status::kOptimal);
    }
  }
}

TEST(PieceMoverStrategies, AFinishedBoardWithPiecesPushedAwayNeedsNoMoreMovesThanThat) {
  for (const int strays : {1, 3, 12}) {
    Board board = Board::Empty(60);
    for (int column = 0; column < 60; ++column) {
      for (int colour = 1; colour <= 4; ++colour) board[Square::At(12 * colour, column)] = colour;
    }
    for (int stray = 0; stray < strays; ++stray)
      ASSERT_TRUE(
          Play({Square::At(12 + stray % 4 * 12, 3 + 4 * stray), Direction::kSouth}, board).ok());
    const games::Solution solution = Solve(board, "auto", 100'000);
    EXPECT_LE(solution.moves.value(), strays);
    EXPECT_EQ(solution.status, Status::kOptimal);
    EXPECT_LT(solution.work, 50'000) << "it should stop at the bound";
  }
}

TEST(PieceMoverStrategies, StripesAreBridgedWhereTheyStand) {
  Board board = Board::Empty(40);
  for (int cell = 0; cell < 1600; ++cell) board.colours[cell] = cell / 40 % 4 == 0 ? 1 : 0;
  const games::Solution solution = Solve(board, "auto", 20'000);
  EXPECT_EQ(solution.lower_bound, 27);
  EXPECT_LT(solution.moves.value(), 3 * 27);
}

TEST(PieceMoverStrategies, DrawnBoardsNeedUnderHalfTheMovesOfWalking) {
  for (int seed = 1; seed <= 15; ++seed) {
    const Board board = Drawn(24, 170, seed);
    EXPECT_LE(2 * Solve(board, "auto", 5000, 1 + seed % 3).moves.value(), WalkingMoves(board))
        << FormatBoard(board);
  }
}

TEST(PieceMoverStrategies, AnnealAndBeamComeCloseToTheTrueOptima) {
  int optimal = 0;
  int annealed = 0;
  int beamed = 0;
  for (int seed = 1; seed <= 12; ++seed) {
    const Board board = Scattered(5, 6, 1 + seed % 3, seed);
    const int best = Solve(board, "ida", 100'000'000).moves.value();
    const int by_annealing = Solve(board, "anneal:starts=20", 6000).moves.value();
    const int by_beam = Solve(board, "beam:width=64").moves.value();
    EXPECT_GE(std::min(by_annealing, by_beam), best);
    optimal += best;
    annealed += by_annealing;
    beamed += by_beam;
  }
  EXPECT_LE(annealed, 1.05 * optimal);
  EXPECT_LE(beamed, 1.05 * optimal);
}

TEST(PieceMoverStrategies, AnnealingImprovesOnTheFirstPlanOnEachKindOfBoard) {
  for (const GeneratorOptions& options :
       {GeneratorOptions{30, 0.2, 1}, {30, 0.28, 2}, {50, 0.05, 4}, {40, 0.1, 9}}) {
    const Board board = Generate(options, 1).board;
    const int first_plan = Solve(board, "anneal", 1).moves.value();
    EXPECT_LT(3 * first_plan, WalkingMoves(board));
    EXPECT_LT(Solve(board, "anneal", 10'000).moves.value(), 0.85 * first_plan);
  }
}

TEST(PieceMoverStrategies, ASeedAndAWorkLimitRepeatOnOneThreadOrTwo) {
  const Board board = Generate({30, 0.25, 3}, 1).board;
  for (const int threads : {1, 2}) {
    for (const char* spec : {"anneal", "anneal:starts=100"}) {
      const games::Solution first = Solve(board, spec, 10'000, threads);
      ASSERT_TRUE(first.moves) << first.message;
      EXPECT_LE(first.work, 10'000);
      EXPECT_EQ(Solve(board, spec, 10'000, threads).answer, first.answer);
    }
  }
}

TEST(PieceMoverStrategies, EndWithinASmallWorkLimitOnABoardThatCannotBeRouted) {
  const Board board = test::PieceMoverOf("4\n5239\n6646\n1019\n9664\n");
  for (const int threads : {1, 2}) {
    for (const int work : {1, 2, 3, 5, 10, 20}) {
      for (const char* spec : {"auto", "anneal"}) {
        EXPECT_EQ(Solve(board, spec, work, threads).status, Status::kNotFound) << spec << work;
      }
    }
  }
}

TEST(PieceMoverStrategies, AwkwardBoardsGetFarBetterAnswersThanWalking) {
  const std::vector<std::function<int(int, int)>> patterns = {
      [](int r, int c) { return r % 19 == 0 || c % 19 == 0 ? 1 + (r + c) % 4 : 0; },
      [](int r, int c) { return r < 11 && c < 11 ? 1 + (r + 2 * c) % 4 : 0; },
      [](int r, int c) { return r % 4 == 0 ? 1 + c % 4 : 0; },
      [](int r, int c) { return r >= 14 ? 1 + (r + c) % 2 : 0; },
      [](int r, int c) { return (r * c) % 7 == 3 ? 4 + 5 * (r % 2) : 0; },
      [](int r, int c) { return r == c ? 1 + (r == 3 ? 1 : 0) : 0; }};
  for (const auto& pattern : patterns) {
    Board board = Board::Empty(20);
    for (int cell = 0; cell < 400; ++cell) board.colours[cell] = pattern(cell / 20, cell % 20);
    SCOPED_TRACE(FormatBoard(board));
    const int gathered = Solve(board, "gather").moves.value();
    EXPECT_LE(Solve(board, "auto", 1, 2).moves.value(), gathered);
    const games::Solution solution = Solve(board, "auto", 2000, 2);
    EXPECT_EQ(test::FaultOf(FormatBoard(board), solution.answer), "");
    EXPECT_LT(2 * solution.moves.value(), WalkingMoves(board));
  }
}

TEST(PieceMoverStrategies, AllNeedNoMoveOnAnEmptyOrConnectedBoard) {
  for (const char* spec : {"auto", "gather", "anneal", "beam", "ida"}) {
    for (const Board& board : {Board::Empty(20), SnakeLayout(Generate({}, 1).board)}) {
      EXPECT_EQ(Solve(board, spec).status, Status::kOptimal) << spec;
      EXPECT_EQ(Solve(board, spec).answer, "0\n") << spec;
    }
  }
}

TEST(PieceMoverStrategies, SayWhyTheyHaveNoAnswer) {
  EXPECT_THAT(Solve(Scattered(12, 143, 4, 1), "auto").message, testing::HasSubstr("too crowded"));
  EXPECT_THAT(Solve(Scattered(20, 65, 4, 1), "ida").message, testing::HasSubstr("at most 64"));
  EXPECT_EQ(Solve(Scattered(12, 144, 4, 1), "auto").status, Status::kUnsolvable);
}

TEST(ContestClass, ReturnsTheMoves) {
  const std::vector<std::string> moves = PieceMover(0.1).getMoves({"1200", "0120", "0000", "0000"});
  EXPECT_EQ(test::FaultOf(test::kNearlyJoined, absl::StrJoin(moves, "\n")), "");
  EXPECT_THROW(std::ignore = PieceMover().getMoves({"12", "1"}), std::invalid_argument);
}

}  // namespace
}  // namespace shunt::piecemover
