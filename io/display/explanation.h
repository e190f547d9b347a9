// The output of `shunt explain`, whichever the game.

#pragma once

#include <string>

namespace shunt::io {

// What the solver knows of a puzzle.
struct Explanation {
  std::string text;
  std::string json;
};

}  // namespace shunt::io
