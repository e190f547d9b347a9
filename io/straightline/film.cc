#include "io/straightline/film.h"

#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/straightline/verifier.h"
#include "io/straightline/notation.h"
#include "io/straightline/output.h"

namespace shunt::straightline {
namespace {

// The line that the player seems to be building, and its colour.
std::pair<Line, Colour> FullestLine(const Match& match) {
  const Board& board = match.board();
  if (match.won())
    return {match.winning_lines().front(),
            board[match.winning_lines().front().SquareAt(0, board.size)]};
  std::pair<Line, Colour> fullest;
  for (int number = 0, most = 0; number < Line::CountOn(board.size); ++number) {
    const Line line = Line::Numbered(number, board.size);
    std::array<int, kMaxColours> counts{};
    for (int place = 0; place < board.size; ++place) {
      const Colour colour = board[line.SquareAt(place, board.size)];
      if (++counts[colour] <= most) continue;
      most = counts[colour];
      fullest = {line, colour};
    }
  }
  return fullest;
}

}  // namespace

io::Film FilmOf(const Puzzle& puzzle, const io::Text& output) {
  using Kind = io::Film::Step::Kind;
  const int size = puzzle.board.size;
  const auto [plan, fault, illegal] = JudgeOutput(puzzle, output);
  io::Film film{.size = size,
                .cells = {puzzle.board.colours.begin(), puzzle.board.colours.end()},
                .valid = fault.ok()};
  const auto cell_of = [size](Square square) { return square.y * size + square.x; };
  Match match(puzzle);
  for (const Swap swap : plan) {
    const size_t turn = match.turn();
    const auto add = [&](Swap made, Kind kind) {
      film.steps.push_back(
          {cell_of(made.a), cell_of(made.b), kind, static_cast<int>(turn), ToString(made)});
    };
    add(swap, Kind::kSwap);
    match.Play(swap).IgnoreError();  // The judge has played it already.
    if (match.turn() == turn) continue;
    for (const Swap reply : puzzle.turns[turn].replies) add(reply, Kind::kReply);
  }
  if (!match.won() && match.turn() < puzzle.turns.size()) {
    io::Film::Step& wrong = film.steps.emplace_back(io::Film::Step{
        io::Film::kNowhere, io::Film::kNowhere, Kind::kWrong, static_cast<int>(match.turn())});
    const auto is_on_board = [size](Square square) { return square.x < size && square.y < size; };
    if (illegal && is_on_board(illegal->a) && is_on_board(illegal->b))
      wrong = {cell_of(illegal->a), cell_of(illegal->b), Kind::kWrong, wrong.turn,
               ToString(*illegal)};
  }
  for (size_t turn = 0; turn <= match.turn() && turn < puzzle.turns.size(); ++turn)
    film.rolls.push_back(ToString(puzzle.turns[turn].roll));
  const auto [line, colour] = FullestLine(match);
  for (int place = 0; place < size; ++place)
    film.line.push_back(cell_of(line.SquareAt(place, size)));
  film.line_colour = colour;
  film.ending = fault.ok() ? absl::StrCat("Win! ", ToString(line, size), ". Moves: ", plan.size())
                           : absl::StrCat("Invalid: ", fault.message());
  return film;
}

}  // namespace shunt::straightline
