#include "engine/piecemover/generator.h"

#include "engine/piecemover/java_random.h"
#include "engine/piecemover/verifier.h"

namespace shunt::piecemover {

Generated Generate(const GeneratorOptions& options, uint64_t seed) {
  constexpr int kMaxDraws = 100;
  JavaRandom random(seed);
  for (int draws = 1;; ++draws) {
    Board board = Board::Empty(options.size.value_or(20 + random.NextInt(81)));
    // Volatile, so that no compiler fuses the product into the sum: Java rounds both.
    const volatile double above_least = random.NextDouble() * (0.3 - 0.02);
    const double density = options.density.value_or(above_least + 0.02);
    const int colours = options.colours.value_or(1 + random.NextInt(4));
    for (Colour& cell : board.colours) {
      if (random.NextDouble() < density) cell = 1 + random.NextInt(colours);
    }
    if (draws == kMaxDraws || !CheckConnected(board).ok()) return {board, density, colours};
  }
}

}  // namespace shunt::piecemover
