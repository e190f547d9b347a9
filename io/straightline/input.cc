#include "io/straightline/input.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/rows.h"
#include "io/straightline/notation.h"

namespace shunt::straightline {
namespace {

bool IsTurn(const io::Line& line) { return LooksLikeTurn(line.content()); }

absl::StatusOr<Board> ReadBoard(const io::Text& text, std::span<const io::Line> lines) {
  const std::span rows(lines.begin(), std::ranges::find_if(lines, IsTurn));
  if (lines.empty()) return text.ErrorAtEnd("there is no board");
  const size_t size = io::UsualWidth(rows);
  if (size < kMinSize || size > kMaxSize) {
    return text.ErrorAt(lines.front(),
                        absl::StrCat("the board is ", size, " wide, but must be from ", kMinSize,
                                     " to ", kMaxSize));
  }
  Board board{static_cast<int>(size), {}};
  board.colours.reserve(size * size);
  for (const io::Line& row : rows.first(std::min(size, rows.size()))) {
    SHUNT_ASSIGN_OR_RETURN(const std::string cells,
                           io::ReadRow(text, row, row.content(), size, "0123456789"));
    for (const char cell : cells) board.colours.push_back(cell - '0');
  }
  if (rows.size() < size) {
    return text.ErrorAt(
        lines[std::min(rows.size(), lines.size() - 1)],
        absl::StrCat("the board ends after ", rows.size(), " of its ", size, " rows"));
  }
  return board;
}

std::optional<std::string> FindOddity(const Puzzle& puzzle, const io::Text& text,
                                      std::span<const io::Line> lines) {
  const Board& board = puzzle.board;
  if (!HasEqualCounts(board)) {
    return text.At(lines.front(), "the colours' counts are not equal");
  }
  const io::Line* line = &lines[board.size];
  for (const Turn& turn : puzzle.turns) {
    if (turn.replies.empty() || turn.replies.size() > kMaxSwapsInTurn) {
      return text.At(
          *line, absl::StrCat("the opponent makes ", turn.replies.size(), " swaps, not 1 to 4"));
    }
    for (const Swap reply : turn.replies) {
      if (reply.JoinsNeighbours()) continue;
      return text.At(*line, absl::StrCat("the cells of ", ToString(reply), " are not neighbours"));
    }
    ++line;
  }
  return std::nullopt;
}

}  // namespace

bool LooksLikeInput(const io::Text& text) {
  const std::span<const io::Line> lines = io::FromFirstRow(text);
  if (std::ranges::any_of(lines, IsTurn)) return true;
  if (lines.empty()) return false;
  const size_t width = io::CellsOf(lines.front().content()).size();
  if (width < kMinSize || width > kMaxSize) return false;
  size_t zeros = 0;
  size_t cells = 0;
  for (const io::Line& line : lines.first(std::min(lines.size(), width))) {
    if (line.content().find_first_of(".[{") != absl::string_view::npos) return false;
    zeros += std::ranges::count(line.content(), '0');
    cells += width;
  }
  return 2 * zeros <= cells + 1;
}

absl::StatusOr<Input> ReadInput(const io::Text& text) {
  const std::span<const io::Line> lines = io::FromFirstRow(text);
  Puzzle puzzle;
  SHUNT_ASSIGN_OR_RETURN(puzzle.board, ReadBoard(text, lines));
  const std::span<const io::Line> turns = lines.subspan(puzzle.board.size);
  if (turns.empty()) {
    return text.ErrorAtEnd(
        "a full board with no turns: this Straight Line file is cut off"
        " (a PieceMover board this full needs its size on the first line)");
  }
  if (turns.size() > kMaxTurns) {
    return text.ErrorAt(turns[kMaxTurns], absl::StrCat("there are over ", kMaxTurns, " turns"));
  }
  puzzle.turns.reserve(turns.size());
  for (const io::Line& line : turns) {
    const absl::Status parsed =
        ParseTurn(line.content(), puzzle.board.size, puzzle.turns.emplace_back());
    if (!parsed.ok()) return text.ErrorAt(line, parsed.message());
  }
  Input input{std::move(puzzle)};
  for (const io::Line& line : lines) absl::StrAppend(&input.lines, line.verbatim(), "\n");
  if (const auto oddity = FindOddity(input.puzzle, text, lines))
    input.warning = *oddity + "; playing it as written";
  return input;
}

std::string FormatInput(const Puzzle& puzzle) {
  std::string text;
  for (int y = 0; y < puzzle.board.size; ++y) {
    for (int x = 0; x < puzzle.board.size; ++x) {
      text += static_cast<char>('0' + puzzle.board[Square::At(x, y)]);
    }
    text += '\n';
  }
  for (const Turn& turn : puzzle.turns) text.append(ToString(turn)).push_back('\n');
  return text;
}

}  // namespace shunt::straightline
