#include "io/straightline/notation.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "io/encoding.h"
#include "io/text.h"

namespace shunt::straightline {
namespace {

constexpr std::string_view kCoordinates = "0123456789abcdefghijklmnopqrstuv";

constexpr std::array<int8_t, 256> kCoordinateOf = [] {
  std::array<int8_t, 256> table{};
  table.fill(kMaxSize);
  for (int8_t value = 0; value < kMaxSize; ++value) {
    table[kCoordinates[value]] = value;
    if (value >= 10) table['A' + value - 10] = value;
  }
  return table;
}();

}  // namespace

std::string ToString(Roll roll) {
  constexpr std::array<absl::string_view, 3> kSteps = {"L", "D", "DL"};
  return absl::StrCat(int{roll.swaps}, kSteps[static_cast<size_t>(roll.step)]);
}

std::string ToString(Swap swap) {
  return {kCoordinates[swap.a.x], kCoordinates[swap.a.y], kCoordinates[swap.b.x],
          kCoordinates[swap.b.y]};
}

std::string ToString(const Turn& turn) {
  std::string text = ToString(turn.roll) + " ";
  for (const Swap reply : turn.replies) text.append(ToString(reply)).push_back(' ');
  return text;
}

std::string ToString(Line line, int size) {
  const int last = size - 1;
  if (line.kind == Line::Kind::kRow) return absl::StrCat(size, "H in row ", int{line.index});
  if (line.kind == Line::Kind::kColumn) return absl::StrCat(size, "V in col ", int{line.index});
  if (line.kind == Line::Kind::kFalling)
    return absl::StrCat(size, "D from 0,0 to ", last, ",", last);
  return absl::StrCat(size, "D from ", last, ",0 to 0,", last);
}

std::optional<Roll> ParseRoll(absl::string_view field) {
  if (field.size() == 2 && field[0] >= '1' && field[0] <= '3') {
    // The two letters differ in one bit, which spares a branch that could not be predicted.
    constexpr char kLowerCase = 'l' ^ 'L';
    constexpr char kLateral = 'L' ^ 'D';
    if ((field[1] | kLowerCase | kLateral) != 'l') return std::nullopt;
    return Roll{static_cast<int8_t>(field[0] - '0'),
                (field[1] & kLateral) != 0 ? Step::kLateral : Step::kDiagonal};
  }
  if (field == "4DL" || absl::EqualsIgnoreCase(field, "4DL") ||
      absl::EqualsIgnoreCase(field, "4LD")) {
    return Roll{kMaxSwapsInTurn, Step::kEither};
  }
  return std::nullopt;
}

std::optional<Swap> ParseSwap(absl::string_view field, int size) {
  if (field.size() != 4) return std::nullopt;
  const auto at = [field](int index) { return kCoordinateOf[static_cast<uint8_t>(field[index])]; };
  const Swap swap{{at(0), at(1)}, {at(2), at(3)}};
  if (std::max({swap.a.x, swap.a.y, swap.b.x, swap.b.y}) >= size) return std::nullopt;
  return swap;
}

std::string WhyNoSwap(absl::string_view field, int size) {
  const std::string quoted = io::Excerpt(field);
  if (field.size() < 4 && std::ranges::all_of(field, absl::ascii_isdigit)) {
    return absl::StrCat("the move ", quoted,
                        " has fewer than four digits (did a spreadsheet drop leading zeros?)");
  }
  if (ParseSwap(field, kMaxSize)) {
    return absl::StrCat("the move ", quoted, " leaves the ", size, " x ", size, " board");
  }
  return absl::StrCat("expected a move such as 4647, but found ", quoted);
}

bool LooksLikeTurn(absl::string_view content) {
  const absl::string_view field = io::TakeField(content);
  return (field.size() == 2 || field.size() == 3) && absl::ascii_isdigit(field[0]) &&
         field.find_first_not_of("LDld", 1) == absl::string_view::npos;
}

absl::Status ParseTurn(absl::string_view content, int size, Turn& turn) {
  absl::string_view field = io::TakeField(content);
  const std::optional<Roll> roll = ParseRoll(field);
  if (!roll) {
    return absl::InvalidArgumentError(absl::StrCat(
        "expected a roll (1L, 2L, 3L, 1D, 2D, 3D or 4DL), but found ", io::Excerpt(field)));
  }
  turn.roll = *roll;
  // Nearly every move has the challenge's own spacing, and needs no search for its ends.
  while (content.size() >= 5 && content[0] == ' ' && (content.size() == 5 || content[5] == ' ')) {
    const std::optional<Swap> reply = ParseSwap({&content[1], 4}, size);
    if (!reply) break;
    turn.replies.push_back(*reply);
    content.remove_prefix(5);
  }
  while (!(field = io::TakeField(content)).empty()) {
    const std::optional<Swap> reply = ParseSwap(field, size);
    if (!reply) return absl::InvalidArgumentError(WhyNoSwap(field, size));
    turn.replies.push_back(*reply);
  }
  return absl::OkStatus();
}

}  // namespace shunt::straightline
