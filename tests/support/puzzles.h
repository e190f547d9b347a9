#pragma once

#include <string>

#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"
#include "engine/straightline/puzzle.h"
#include "io/text.h"
#include "tools/games/game.h"

namespace shunt::test {

// One move from a win in row 0, by the swap 3031.
inline constexpr const char* kNearWin = "0001\n1230\n2312\n3123\n1L 0313 \n";

// One move from connected, by 0 0 EAST, which pushes two pieces.
inline constexpr const char* kNearlyJoined = "4\n1200\n0120\n0000\n0000\n";

// These throw on bad text, which fails the test.
io::Text TextOf(const std::string& bytes, const std::string& name = "in.txt");
straightline::Puzzle StraightLineOf(const std::string& bytes);
piecemover::Board PieceMoverOf(const std::string& bytes);

// As the `solve` command would, on either game.
games::Solution Solve(const std::string& bytes, const std::string& spec,
                      const search::Limits& limits = {}, int threads = 1,
                      const std::string& start = "");

// The error, or nothing if the file reads.
std::string ReadingError(const std::string& bytes);

// Why the answer is rejected, or nothing if it is valid.
std::string FaultOf(const std::string& puzzle, const std::string& answer);

}  // namespace shunt::test
