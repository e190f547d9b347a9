#include "io/piecemover/answer_file.h"

#include <algorithm>
#include <optional>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "engine/piecemover/verifier.h"
#include "engine/status_macros.h"
#include "io/encoding.h"

namespace shunt::piecemover {
namespace {

std::optional<int> ParseNumber(absl::string_view field) {
  int number = 0;
  return absl::SimpleAtoi(field, &number) ? std::optional(number) : std::nullopt;
}

std::optional<Direction> ParseDirection(absl::string_view field) {
  for (const Direction direction : kDirections) {
    if (absl::EqualsIgnoreCase(field, NameOf(direction))) return direction;
  }
  return std::nullopt;
}

// Whether the line is a count, or a move even if it is mistyped. "12 moves for board 3" is a title.
bool StartsAnswer(const io::Line& line) {
  absl::string_view rest = line.content();
  const bool first_is_number = ParseNumber(io::TakeField(rest)).has_value();
  const absl::string_view second = io::TakeField(rest);
  if (ParseDirection(second) || ParseDirection(io::TakeField(rest))) return true;
  return first_is_number && (second.empty() || ParseNumber(second));
}

std::optional<int> ParseCount(absl::string_view content) {
  const std::optional<int> count = ParseNumber(io::TakeField(content));
  return io::TakeField(content).empty() ? count : std::nullopt;
}

absl::Status PlayLine(const io::Text& answer, const io::Line& line, Board& board,
                      Judgement& judgement) {
  Plan& plan = judgement.plan;
  absl::string_view rest = line.content();
  for (absl::string_view first; !(first = io::TakeField(rest)).empty();) {
    const std::optional<int> row = ParseNumber(first);
    const std::optional<int> column = ParseNumber(io::TakeField(rest));
    const std::optional<Direction> direction = ParseDirection(io::TakeField(rest));
    const auto fault = [&](absl::string_view cause) {
      judgement.blames_move = true;
      const absl::string_view move(first.data(), rest.data() - first.data());
      return answer.ErrorAt(
          line, absl::StrCat("move ", plan.size() + 1, ", ", io::Excerpt(move), ": ", cause));
    };
    if (!row || !column || !direction) {
      return fault("expected a row, a column and NORTH, SOUTH, EAST or WEST");
    }
    if (plan.size() == MostMoves(board))
      return fault(absl::StrCat("there are over ", plan.size(), " moves"));
    const Push push{Square::At(std::clamp(*row, -1, kMaxSize), std::clamp(*column, -1, kMaxSize)),
                    *direction};
    if (const absl::Status played = Play(push, board); !played.ok()) {
      judgement.illegal = push;
      return fault(played.message());
    }
    plan.push_back(push);
  }
  return absl::OkStatus();
}

absl::Status PlayAll(const io::Text& answer, Board& board, Judgement& judgement) {
  const Plan& plan = judgement.plan;
  const std::span<const io::Line> lines = answer.Body(StartsAnswer);
  if (lines.empty() && !answer.lines().empty()) {
    return answer.ErrorAt(answer.lines().front(),
                          "expected a number of moves, or a move such as 3 4 NORTH");
  }
  const std::optional<int> count =
      lines.empty() ? std::nullopt : ParseCount(lines.front().content());
  for (const io::Line& line : lines.subspan(count ? 1 : 0)) {
    SHUNT_RETURN_IF_ERROR(PlayLine(answer, line, board, judgement));
  }
  if (count && *count != std::ssize(plan)) {
    return answer.ErrorAt(lines.front(), absl::StrCat("the count is ", *count, ", but ",
                                                      plan.size(), " moves follow"));
  }
  const absl::Status connected = CheckConnected(board);
  return connected.ok() ? connected : answer.ErrorAtEnd(connected.message());
}

}  // namespace

io::Capacity AnswerCapacity(const Board& board) {
  constexpr size_t kLongestMove = sizeof("127 127 NORTH\r\n");
  constexpr size_t kTitleLines = 100;
  const size_t lines = MostMoves(board) + kTitleLines;
  return {.bytes = std::max(io::kMaxFileBytes, kLongestMove * lines), .lines = lines};
}

std::string FormatAnswer(const Plan& plan) {
  std::string text = absl::StrCat(plan.size(), "\n");
  for (const Push push : plan) text.append(ToString(push)).push_back('\n');
  return text;
}

Judgement JudgeAnswer(Board board, const io::Text& answer) {
  Judgement judgement;
  judgement.fault = PlayAll(answer, board, judgement);
  return judgement;
}

}  // namespace shunt::piecemover
