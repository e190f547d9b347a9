// Makes random games from a seed.

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

inline constexpr std::array<Roll, 7> kDiceFaces = {{{1, Step::kLateral},
                                                    {2, Step::kLateral},
                                                    {3, Step::kLateral},
                                                    {1, Step::kDiagonal},
                                                    {2, Step::kDiagonal},
                                                    {3, Step::kDiagonal},
                                                    {4, Step::kEither}}};

// The defaults are the challenge's.
struct GeneratorOptions {
  int size = 10;
  int colours = 4;
  int turns = 300;
  std::vector<Roll> faces{kDiceFaces.begin(), kDiceFaces.end()};  // Equally likely.
  bool quadrants = false;  // Colours 0 to 3 each start in a corner, whatever `colours` says.
};

// A seed gives the same puzzle on every platform.
Puzzle Generate(const GeneratorOptions& options, uint64_t seed);

}  // namespace shunt::straightline
