#include "engine/piecemover/pushes/loosen.h"

#include "engine/piecemover/verifier.h"
#include "gtest/gtest.h"
#include "tests/engine/piecemover/drawn_boards.h"

namespace shunt::piecemover {
namespace {

TEST(Loosen, UnpacksAHeapByLegalPushes) {
  Board board = Drawn(30, 900, 4);
  ASSERT_TRUE(IsPacked(board));
  for (const Push push : Loosen(board)) ASSERT_EQ(Play(push, board), absl::OkStatus());
  EXPECT_FALSE(IsPacked(board));
}

}  // namespace
}  // namespace shunt::piecemover
