#include "io/straightline/output.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/status_macros.h"
#include "engine/straightline/verifier.h"
#include "io/encoding.h"
#include "io/rows.h"
#include "io/straightline/notation.h"

namespace shunt::straightline {
namespace {

// Returns what follows the "I", if the line repeats one of the input.
std::optional<absl::string_view> EchoOf(const io::Line& line) {
  absl::string_view rest = line.content();
  if (!absl::EqualsIgnoreCase(io::TakeField(rest), "I")) return std::nullopt;
  return io::WithoutBullet(rest);
}

bool StartsOutput(const io::Line& line) {
  absl::string_view content = line.content();
  return EchoOf(line) || LooksLikeTurn(content) || ParseSwap(io::TakeField(content), 10);
}

bool SameFields(absl::string_view a, absl::string_view b) {
  return std::ranges::equal(io::SplitFields(a), io::SplitFields(b), absl::EqualsIgnoreCase);
}

bool HasOnlySwaps(const io::Line& line) {
  return std::ranges::all_of(io::SplitFields(line.content()), [](absl::string_view field) {
    return ParseSwap(field, kMaxSize).has_value();
  });
}

std::string QuotedEchoOf(const Turn& turn) {
  return absl::StrCat("'I ", absl::StripAsciiWhitespace(ToString(turn)), "'");
}

class Judge {
 public:
  Judge(const Puzzle& puzzle, const io::Text& output)
      : puzzle_(puzzle), output_(output), lines_(output.Body(StartsOutput)), match_(puzzle) {}

  Judgement Run() && {
    absl::Status fault = CheckAll();
    if (!line_ && match_.won()) line_ = match_.winning_lines().front();
    return {std::move(plan_), std::move(fault), wrong_, std::move(blame_), line_};
  }

 private:
  absl::Status CheckAll() {
    SHUNT_RETURN_IF_ERROR(CheckRows());
    while (!match_.won()) SHUNT_RETURN_IF_ERROR(CheckTurn());
    SHUNT_RETURN_IF_ERROR(CheckWin());
    SHUNT_RETURN_IF_ERROR(CheckTotal());
    return lines_.empty() ? absl::OkStatus() : Expected("nothing after the total");
  }

  absl::Status CheckRows() {
    if (!NextEcho() || LooksLikeTurn(*NextEcho())) return absl::OkStatus();
    const Board& board = puzzle_.board;
    for (int y = 0; y < board.size; ++y, Advance()) {
      std::string row;
      for (int x = 0; x < board.size; ++x) row += static_cast<char>('0' + board[Square::At(x, y)]);
      if (io::CellsOf(NextEcho().value_or("")) != row) {
        blame_ = absl::StrCat("Row ", y, " of the board is copied wrongly");
        return Expected(absl::StrCat("'I ", row, "'"));
      }
    }
    return absl::OkStatus();
  }

  absl::Status CheckTurn() {
    const size_t number = match_.turn();
    if (number == puzzle_.turns.size()) {
      BlameTheEnd();
      return Fault("the turns run out with no win");
    }
    const Turn& turn = puzzle_.turns[number];
    if (!IsEchoOf(NextEcho(), turn)) {
      BlameTheEnd();
      if (!lines_.empty() && !ClaimsWin())
        blame_ = absl::StrCat("Turn ", number + 1, " is copied wrongly, or is missing");
      return Expected(QuotedEchoOf(turn));
    }
    Advance();
    return CheckSwapsOf(number);
  }

  // Every swap up to the next repeated line belongs to this turn, even once the turn is over.
  absl::Status CheckSwapsOf(size_t turn) {
    const auto is_over = [&] { return match_.turn() != turn || match_.won(); };
    for (; !is_over() || (!lines_.empty() && HasOnlySwaps(lines_.front())); Advance()) {
      if (lines_.empty() || NextEcho() || ClaimsWin()) {
        if (NextEcho()) wrong_ = {turn};
        if (!NextEcho()) BlameTheEnd();
        return Expected(absl::StrCat("swap ", match_.swaps_in_turn() + 1, " of ",
                                     ToString(puzzle_.turns[turn].roll)));
      }
      for (const absl::string_view field : io::SplitFields(lines_.front().content()))
        SHUNT_RETURN_IF_ERROR(CheckSwap(field, turn));
    }
    return absl::OkStatus();
  }

  void BlameTheEnd() { blame_ = absl::StrCat("No line is full after move ", plan_.size()); }

  absl::Status CheckSwap(absl::string_view field, size_t turn) {
    const std::optional<Swap> swap = ParseSwap(field, puzzle_.board.size);
    const auto refuse = [&](absl::string_view cause) {
      wrong_ = {turn, swap};
      return Fault(swap ? absl::StrCat("move ", plan_.size() + 1, ", ", field, ": ", cause)
                        : cause);
    };
    if (!swap) return refuse(WhyNoSwap(field, puzzle_.board.size));
    const Roll roll = puzzle_.turns[turn].roll;
    if (match_.turn() != turn || match_.swaps_in_turn() == roll.swaps) {
      return refuse(absl::StrCat("there are more swaps than the roll allows (", ToString(roll), ")",
                                 HintAtMissingTurn()));
    }
    if (const absl::Status played = match_.Play(*swap); !played.ok())
      return refuse(played.message());
    plan_.push_back(*swap);
    return absl::OkStatus();
  }

  // A swap too many may be the first of a turn whose line was left out, unless that line follows.
  [[nodiscard]] std::string HintAtMissingTurn() const {
    if (match_.won() || match_.turn() == puzzle_.turns.size()) return "";
    const Turn& next = puzzle_.turns[match_.turn()];
    const auto later =
        std::ranges::find_if(lines_, [](const io::Line& line) { return EchoOf(line).has_value(); });
    if (later != lines_.end() && IsEchoOf(EchoOf(*later), next)) return "";
    return absl::StrCat(", or ", QuotedEchoOf(next), " is missing before it");
  }

  absl::Status CheckWin() {
    std::string claim;
    for (const Line line : match_.winning_lines()) {
      claim = "Win! " + ToString(line, puzzle_.board.size);
      if (!lines_.empty() && SameFields(lines_.front().content(), claim)) {
        line_ = line;
        Advance();
        return absl::OkStatus();
      }
    }
    return Expected(absl::StrCat("'", claim, "'"));
  }

  absl::Status CheckTotal() {
    const io::Fields fields = io::SplitFields(lines_.empty() ? "" : lines_.front().content());
    const auto is = [&](size_t index, absl::string_view word) {
      return absl::EqualsIgnoreCase(fields[index], word);
    };
    const auto is_number = [](absl::string_view field) {
      return field.find_first_not_of("0123456789.") == absl::string_view::npos;
    };
    // A decimal comma splits the time in two.
    const size_t last = fields.size() - 1;
    if ((last != 4 && last != 5) || !is(0, absl::StrCat(plan_.size())) || !is(1, "moves") ||
        !is(2, "in") || !is_number(fields[3]) || !is_number(fields[last - 1]) ||
        !(is(last, "ms") || is(last, "seconds"))) {
      return Expected(absl::StrCat("'", plan_.size(), " Moves in <time> ms'"));
    }
    Advance();
    return absl::OkStatus();
  }

  [[nodiscard]] bool IsEchoOf(std::optional<absl::string_view> echo, const Turn& turn) const {
    Turn echoed;
    return echo && ParseTurn(*echo, puzzle_.board.size, echoed).ok() && echoed == turn;
  }
  [[nodiscard]] std::optional<absl::string_view> NextEcho() const {
    return lines_.empty() ? std::nullopt : EchoOf(lines_.front());
  }
  [[nodiscard]] bool ClaimsWin() const {
    return !lines_.empty() && absl::StartsWithIgnoreCase(lines_.front().content(), "Win!");
  }
  void Advance() { lines_ = lines_.subspan(1); }

  [[nodiscard]] absl::Status Fault(absl::string_view cause) const {
    return lines_.empty() ? output_.ErrorAtEnd(cause) : output_.ErrorAt(lines_.front(), cause);
  }

  [[nodiscard]] absl::Status Expected(absl::string_view what) const {
    if (lines_.empty())
      return Fault(absl::StrCat("the answer ends where ", what, " should follow"));
    if (ClaimsWin() && !match_.won())
      return Fault("it claims a win, but no swap has filled a line");
    return Fault(
        absl::StrCat("expected ", what, ", but found ", io::Excerpt(lines_.front().content())));
  }

  const Puzzle& puzzle_;
  const io::Text& output_;
  std::span<const io::Line> lines_;  // The lines that are not checked yet.
  Match match_;
  Plan plan_;
  std::optional<WrongSwap> wrong_;
  std::string blame_;
  std::optional<Line> line_;
};

}  // namespace

[[gnu::hot]] std::string FormatOutput(const Input& input, const Plan& plan, Line line,
                                      double seconds) {
  std::string text;
  absl::string_view rest = input.lines;
  const auto echo = [&] {
    absl::StrAppend(&text, "I ", rest.substr(0, rest.find_first_of("\r\n")), "\n");
    rest.remove_prefix(rest.find('\n') + 1);
  };
  for (int row = 0; row < input.puzzle.board.size; ++row) echo();
  auto swap = plan.begin();
  for (auto turn = input.puzzle.turns.begin(); swap != plan.end(); ++turn) {
    echo();
    for (int left = int{turn->roll.swaps}; left > 0 && swap != plan.end(); --left) {
      absl::StrAppend(&text, ToString(*swap++), "\n");
    }
  }
  absl::StrAppend(&text, "Win! ", ToString(line, input.puzzle.board.size), "\n", plan.size(),
                  seconds < 1 ? absl::StrFormat(" Moves in %.3f ms\n", seconds * 1e3)
                              : absl::StrFormat(" moves in %.1f seconds\n", seconds));
  return text;
}

io::Capacity OutputCapacity(const Input& input) {
  io::Capacity capacity;
  capacity.line_bytes += sizeof("I ");
  capacity.bytes += input.lines.size();
  return capacity;
}

Judgement JudgeOutput(const Puzzle& puzzle, const io::Text& output) {
  return Judge(puzzle, output).Run();
}

}  // namespace shunt::straightline
