#include "io/straightline/plain_input.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "io/straightline/notation.h"

namespace shunt::straightline {
namespace {

// The reader accepts no NUL, so it never reads past the one that ends the string.
class PlainReader {
 public:
  explicit PlainReader(const std::string& bytes) : at_(bytes.c_str()), end_(at_ + bytes.size()) {}

  bool ReadBoard(Board& board) {
    int size = 0;
    while (size <= kMaxSize && Digit(at_[size]) < kMaxColours) ++size;
    if (size < kMinSize || size > kMaxSize) return false;
    board = {size, std::vector<Colour>(static_cast<size_t>(size) * size)};
    for (Colour* cell = board.colours.data(); cell != std::to_address(board.colours.end());) {
      for (int x = 0; x < size; ++x) {
        *cell = Digit(*at_++);
        if (*cell++ >= kMaxColours) return false;
      }
      if (!SkipLineEnd()) return false;
    }
    return HasEqualCounts(board);
  }

  bool ReadTurns(int size, std::vector<Turn>& turns) {
    constexpr int kUsualBytes = 15;
    turns.reserve(std::min<size_t>((end_ - at_) / kUsualBytes + 1, kMaxTurns));
    while (at_ != end_ && turns.size() < kMaxTurns) {
      if (!ReadTurn(size, turns.emplace_back())) return false;
    }
    return at_ == end_ && !turns.empty();
  }

 private:
  static uint8_t Digit(char character) { return static_cast<uint8_t>(character - '0'); }

  bool Skip(char wanted) {
    const bool found = *at_ == wanted;
    at_ += found ? 1 : 0;
    return found;
  }

  bool SkipLineEnd() {
    Skip('\r');
    return Skip('\n');
  }

  bool ReadTurn(int size, Turn& turn) {
    const uint8_t swaps = Digit(*at_++);
    if (swaps < 1 || swaps > kMaxSwapsInTurn) return false;
    const bool diagonal = Skip('D');
    const bool lateral = Skip('L');
    const bool either = diagonal && lateral;
    if ((!diagonal && !lateral) || either != (swaps == kMaxSwapsInTurn)) return false;
    turn.roll = {static_cast<int8_t>(swaps), diagonal ? Step::kDiagonal : Step::kLateral};
    if (either) turn.roll.step = Step::kEither;
    constexpr int kSwapBytes = 4;
    while (Skip(' ') && end_ - at_ >= kSwapBytes && *at_ >= '0') {
      const std::optional<Swap> reply = ParseSwap({at_, kSwapBytes}, size);
      if (!reply || !reply->JoinsNeighbours() || turn.replies.size() == kMaxSwapsInTurn)
        return false;
      turn.replies.push_back(*reply);
      at_ += kSwapBytes;
    }
    return !turn.replies.empty() && (at_ == end_ || SkipLineEnd());
  }

  const char* at_;
  const char* end_;
};

}  // namespace

[[gnu::hot, gnu::flatten]] std::optional<Input> ReadPlainInput(std::string& bytes) {
  PlainReader reader(bytes);
  Puzzle puzzle;
  if (!reader.ReadBoard(puzzle.board) || !reader.ReadTurns(puzzle.board.size, puzzle.turns))
    return std::nullopt;
  return Input{std::move(puzzle), std::move(bytes)};
}

}  // namespace shunt::straightline
