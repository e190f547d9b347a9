// Bayesian optimisation: proposes the configuration whose loss might be lowest, by the lower
// confidence bound of a Gaussian process.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/search/random.h"
#include "tools/lab/tuning/space.h"
#include "tools/lab/tuning/surrogate.h"
#include "tools/lab/tuning/trials.h"

namespace shunt::lab {

class Proposer {
 public:
  Proposer(const Space& space, const Trials& trials, uint64_t seed)
      : space_(space), trials_(trials), model_(space.dimensions()), random_(seed) {}

  // Fits the model to the candidates, which come best first by their `losses`, and returns them in
  // its own order. That pools the evidence of neighbours.
  std::vector<int> Learn(std::vector<int> ranked, std::span<const double> losses);

  // Looks for an untried point, by the model if that has learnt, and otherwise at random.
  std::optional<Point> Propose();

 private:
  [[nodiscard]] bool IsCrowded(const Point& point) const;

  const Space& space_;
  const Trials& trials_;
  Surrogate model_;
  search::Random random_;
  Point centre_;  // The best by the model. Empty until it has learnt.
};

}  // namespace shunt::lab
