// Makes random boards of the contest's kind from a seed.

#pragma once

#include <cstdint>
#include <optional>

#include "engine/piecemover/puzzle.h"

namespace shunt::piecemover {

// Each replaces the value that the seed draws.
struct GeneratorOptions {
  std::optional<int> size;
  std::optional<double> density;
  std::optional<int> colours;
};

struct Generated {
  Board board;
  double density = 0;
  int colours = 0;
};

// Draws N, P and C as the contest did, then the cells row by row. A board that needs no move is
// drawn again, unless the options leave little chance of another kind.
Generated Generate(const GeneratorOptions& options, uint64_t seed);

}  // namespace shunt::piecemover
