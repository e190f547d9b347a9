// An answer as a viewer sees it, whichever the game. Cells are numbered row by row.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace shunt::io {

struct Replay {
  static constexpr int8_t kEmpty = -1;
  static constexpr int kNowhere = -1;

  struct Step {
    // A push moves the pieces from `from` up to the hole at `to`. A wrong move comes last, changes
    // nothing, and has kNowhere for its cells if it names none on the board.
    enum class Kind : uint8_t { kSwap, kReply, kPush, kBlockedPush, kWrong };

    int from;
    int to;
    Kind kind;
    int turn = 0;
    std::string notation;
  };

  int size = 0;
  std::vector<int8_t> cells;  // The colours at the start.
  std::vector<Step> steps;    // The steps up to the first fault.
  // Only a game with turns and a line to fill has these three.
  std::vector<std::string> rolls;
  std::vector<int> line;  // The cells of the winning line, if there is one.
  int line_colour = 0;
  bool valid = false;
  std::string ending;  // The win, or the fault.
  std::string blame;   // A few words on a fault that is not a move's.
};

std::string ToJsonText(const Replay& replay);
std::string ToPage(const Replay& replay, const std::string& title);

// Draws the boards, one under another: all of them if they are few, otherwise a dozen.
std::string ToTerminal(const Replay& replay, bool in_colour);

}  // namespace shunt::io
