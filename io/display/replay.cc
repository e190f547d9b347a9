#include "io/display/replay.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "absl/strings/str_cat.h"
#include "io/display/page.h"
#include "io/json.h"

namespace shunt::io {
namespace {

using Kind = Replay::Step::Kind;

// Plays the step on the cells, and returns those to mark.
std::vector<int> Play(const Replay::Step& step, int size, std::vector<int8_t>& cells) {
  if (step.kind == Kind::kBlockedPush) return {};
  if (step.kind == Kind::kWrong) return {step.from, step.to};
  if (step.kind != Kind::kPush) {
    std::swap(cells[step.from], cells[step.to]);
    return {step.from, step.to};
  }
  const int stride =
      (step.to > step.from ? 1 : -1) * (std::abs(step.to - step.from) < size ? 1 : size);
  std::vector<int> moved;
  for (int cell = step.to; cell != step.from; cell -= stride) {
    std::swap(cells[cell], cells[cell - stride]);
    moved.push_back(cell);
  }
  return moved;
}

std::string Draw(const std::vector<int8_t>& cells, int size, const std::vector<int>& marked,
                 bool in_colour) {
  // The terminal colours nearest to the page's.
  constexpr std::array<int, 10> kShades = {32, 214, 36, 175, 117, 166, 227, 245, 98, 137};
  constexpr int kWidestSpaced = 40;
  std::string text;
  for (int cell = 0; cell < size * size; ++cell) {
    const bool is_marked = std::ranges::count(marked, cell) > 0;
    const std::string piece(
        1, cells[cell] == Replay::kEmpty ? '.' : static_cast<char>('0' + cells[cell]));
    if (size <= kWidestSpaced) text += is_marked ? '>' : ' ';
    text += in_colour && cells[cell] != Replay::kEmpty
                ? absl::StrCat("\x1b[38;5;", kShades[cells[cell]], is_marked ? ";7m" : "m", piece,
                               "\x1b[0m")
                : piece;
    if ((cell + 1) % size == 0) text += '\n';
  }
  return text + "\n";
}

}  // namespace

std::string ToJsonText(const Replay& replay) {
  std::string steps;
  for (const Replay::Step& step : replay.steps) {
    absl::StrAppend(&steps, steps.empty() ? "" : ",", step.from, ",", step.to, ",",
                    static_cast<int>(step.kind), ",", step.turn);
  }
  const std::string rest = ToLine({{"size", replay.size},
                                   {"cells", replay.cells},
                                   {"rolls", replay.rolls},
                                   {"line", replay.line},
                                   {"line_colour", replay.line_colour},
                                   {"valid", replay.valid},
                                   {"ending", replay.ending},
                                   {"blame", replay.blame}});
  return absl::StrCat("{\"steps\":[", steps, "],", rest.substr(1));
}

std::string ToPage(const Replay& replay, const std::string& title) {
  return ReplayPage(title, ToJsonText(replay));
}

std::string ToTerminal(const Replay& replay, bool in_colour) {
  constexpr size_t kFewSteps = 40;
  constexpr size_t kSamples = 11;
  const size_t count = replay.steps.size();
  std::vector<int8_t> cells = replay.cells;
  std::string text = "Start\n" + Draw(cells, replay.size, {}, in_colour);
  int moves = 0;
  for (size_t index = 0; index < count; ++index) {
    const Replay::Step& step = replay.steps[index];
    if (step.from == Replay::kNowhere) break;
    const std::vector<int> moved = Play(step, replay.size, cells);
    if (step.kind != Kind::kReply) ++moves;
    if (count > kFewSteps && (index + 1) * kSamples / count == index * kSamples / count) continue;
    if (!replay.rolls.empty())
      absl::StrAppend(&text, "Turn ", step.turn + 1, " (", replay.rolls[step.turn], "), ");
    absl::StrAppend(
        &text, step.kind == Kind::kReply ? "opponent" : absl::StrCat("move ", moves), ": ",
        step.notation, step.kind == Kind::kWrong ? " is wrong\n" : "\n",
        Draw(cells, replay.size,
             index + 1 == count && replay.valid && !replay.line.empty() ? replay.line : moved,
             in_colour));
  }
  return absl::StrCat(text, replay.ending, "\n");
}

}  // namespace shunt::io
