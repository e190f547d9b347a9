#include "io/straightline/input.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/search/status_macros.h"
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

std::optional<std::string> FindOddity(const Input& input) {
  const Board& board = input.puzzle.board;
  std::array<int, kMaxColours> counts{};
  for (const Colour colour : board.colours) ++counts[colour];
  const int most = std::ranges::max(counts);
  if (std::ranges::any_of(counts, [most](int count) { return count > 0 && count < most - 1; })) {
    return input.text.At(input.lines().front(), "the colours' counts are not equal");
  }
  const io::Line* line = &input.lines()[board.size];
  for (const Turn& turn : input.puzzle.turns) {
    if (turn.replies.empty() || turn.replies.size() > kMaxSwapsInTurn) {
      return input.text.At(
          *line, absl::StrCat("the opponent makes ", turn.replies.size(), " swaps, not 1 to 4"));
    }
    for (const Swap reply : turn.replies) {
      if (reply.JoinsNeighbours()) continue;
      return input.text.At(*line,
                           absl::StrCat("the cells of ", ToString(reply), " are not neighbours"));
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

absl::StatusOr<Input> ReadInput(io::Text text) {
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
  const size_t title_lines = text.lines().size() - lines.size();
  Input input{std::move(puzzle), std::move(text), title_lines, {}};
  if (const auto oddity = FindOddity(input)) input.warning = *oddity + "; playing it as written";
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
