#include "io/straightline/replay.h"

#include <optional>

#include "absl/strings/str_cat.h"
#include "engine/straightline/verifier.h"
#include "io/straightline/notation.h"
#include "io/straightline/output.h"

namespace shunt::straightline {

io::Replay ReplayOf(const Puzzle& puzzle, const io::Text& output) {
  using Kind = io::Replay::Step::Kind;
  const int size = puzzle.board.size;
  const auto [plan, fault, wrong, blame, line] = JudgeOutput(puzzle, output);
  io::Replay replay{.size = size,
                    .cells = {puzzle.board.colours.begin(), puzzle.board.colours.end()},
                    .valid = fault.ok(),
                    .blame = blame};
  const auto cell_of = [size](Square square) { return square.y * size + square.x; };
  Match match(puzzle);
  for (const Swap swap : plan) {
    const size_t turn = match.turn();
    const auto add = [&](Swap made, Kind kind) {
      replay.steps.push_back(
          {cell_of(made.a), cell_of(made.b), kind, static_cast<int>(turn), ToString(made)});
    };
    add(swap, Kind::kSwap);
    match.Play(swap).IgnoreError();  // The judge has played it already.
    // A swap too many is shown where it was made, which is before the opponent's.
    if (match.turn() == turn || (wrong && wrong->turn == turn)) continue;
    for (const Swap reply : puzzle.turns[turn].replies) add(reply, Kind::kReply);
  }
  if (wrong) {
    const std::optional<Swap> swap = wrong->swap;
    replay.steps.push_back({swap ? cell_of(swap->a) : io::Replay::kNowhere,
                            swap ? cell_of(swap->b) : io::Replay::kNowhere, Kind::kWrong,
                            static_cast<int>(wrong->turn), swap ? ToString(*swap) : ""});
  }
  for (size_t turn = 0; turn <= match.turn() && turn < puzzle.turns.size(); ++turn)
    replay.rolls.push_back(ToString(puzzle.turns[turn].roll));
  if (!fault.ok()) replay.ending = absl::StrCat("Invalid: ", fault.message());
  if (!line) return replay;
  for (int place = 0; place < size; ++place)
    replay.line.push_back(cell_of(line->SquareAt(place, size)));
  replay.line_colour = match.board()[line->SquareAt(0, size)];
  if (fault.ok())
    replay.ending = absl::StrCat("Win! ", ToString(*line, size), ". Moves: ", plan.size());
  return replay;
}

}  // namespace shunt::straightline
