// Follows the board through a game in which only the opponent changes it.

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/straightline/model/grid.h"
#include "engine/straightline/model/script.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

// A line to fill, and the colour to fill it with.
struct Goal {
  int8_t line = 0;
  Colour colour = 0;
  int8_t holes = 0;  // Its cells that the opponent's swaps alone do not give that colour.

  friend bool operator==(Goal, Goal) = default;
};

// The board as it becomes if the player only ever waits. A swap mends at most one hole of a goal,
// so counting holes (the Hamming bound) rules out most goals before any distance is taken.
class IdleBoard {
 public:
  static constexpr Colour kNoColour = 0xff;

  // The script must outlive it, and reach the deadline.
  explicit IdleBoard(const Script& script, int deadline = 0);

  [[nodiscard]] const Script& script() const { return script_; }
  [[nodiscard]] int deadline() const { return deadline_; }

  // False if no colour has enough pieces for a line, or there is no other colour to replace.
  [[nodiscard]] bool can_be_won() const { return can_be_won_; }

  // Moves on to the moment of the swap that would win in `deadline` moves, and lists the goals
  // with no more holes than that, fewest first. Deadlines must not decrease.
  void SetDeadline(int deadline);

  [[nodiscard]] std::span<const Goal> goals() const { return goals_; }

  // The colour of each cell, kNoColour off the board, at a time before the deadline.
  [[nodiscard]] std::span<const Colour> at(int time) const {
    return std::span(colours_).subspan(static_cast<size_t>(time) * grid_.cells(), grid_.cells());
  }

  // Where the colour's pieces stand at time 0.
  [[nodiscard]] std::span<const Cell> pieces(Colour colour) const {
    return std::span(pieces_).subspan(first_piece_[colour],
                                      first_piece_[colour + 1] - first_piece_[colour]);
  }

 private:
  void Count(Square square, Colour colour, int change);
  void ListGoals(int deadline);

  const Script& script_;
  Grid grid_;
  bool can_be_won_ = false;
  int deadline_ = 0;
  std::vector<Colour> colours_;
  std::vector<Cell> pieces_;
  std::array<int16_t, kMaxColours + 1> first_piece_{};
  // By colour and line, padded to whole vectors.
  std::array<std::array<uint8_t, (Line::CountOn(kMaxSize) + 15) / 16 * 16>, kMaxColours> on_line_{};
  std::vector<Goal> goals_;
};

}  // namespace shunt::straightline
