#include "tests/support/puzzles.h"

#include <utility>

#include "io/piecemover/board_file.h"
#include "io/straightline/input.h"
#include "tools/games/registry.h"

namespace shunt::test {

io::Text TextOf(const std::string& bytes, const std::string& name) {
  return io::Text::Decode(name, bytes).value();
}

straightline::Puzzle StraightLineOf(const std::string& bytes) {
  return straightline::ReadInput(TextOf(bytes)).value().puzzle;
}

piecemover::Board PieceMoverOf(const std::string& bytes) {
  return piecemover::ReadBoard(TextOf(bytes)).value();
}

games::Solution Solve(const std::string& bytes, const std::string& spec,
                      const search::Limits& limits, int threads, const std::string& start) {
  const io::Text given = TextOf(start);
  const games::OpenCase input = games::ReadCase(TextOf(bytes)).value();
  search::Budget budget(limits);
  return input.puzzle->Solve(strategies::ParseSpec(spec, input.game->catalogue()).value(),
                             {budget, threads}, search::Clock::now(),
                             start.empty() ? nullptr : &given);
}

std::string ReadingError(const std::string& bytes) {
  absl::StatusOr<io::Text> text = io::Text::Decode("in.txt", bytes);
  if (!text.ok()) return std::string(text.status().message());
  return std::string(games::ReadCase(*std::move(text)).status().message());
}

std::string FaultOf(const std::string& puzzle, const std::string& answer) {
  const games::OpenCase input = games::ReadCase(TextOf(puzzle)).value();
  return std::string(input.puzzle->Verify(TextOf(answer, "out.txt")).fault.message());
}

}  // namespace shunt::test
