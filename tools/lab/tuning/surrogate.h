// A Gaussian process that guesses the loss of any configuration from noisy trials of some.

#pragma once

#include <vector>

#include "tools/lab/tuning/space.h"

namespace shunt::lab {

class Surrogate {
 public:
  struct Trial {
    Point point;
    double loss;
    double runs;  // Its noise falls with their number.
  };
  struct Guess {
    double mean;
    double deviation;
  };

  explicit Surrogate(int dimensions);

  // Also adapts the length scales and the noise a step towards the most probable. Guesses are on a
  // scale of the model's own, which keeps the order of losses.
  void Fit(std::vector<Trial> trials);

  // Counts the point as tried with the expected result, so that the next choice goes elsewhere.
  void Pretend(const Point& point, double runs);

  [[nodiscard]] Guess At(const Point& point) const;

 private:
  [[nodiscard]] double Covariance(const Point& a, const Point& b) const;
  [[nodiscard]] std::vector<double> Whiten(const Point& point, size_t trials) const;
  double Extend();
  double Factorise();

  std::vector<double> log_scales_;  // A length for each dimension, then the noise's variance.
  std::vector<double> usual_scales_;
  std::vector<double> inverse_lengths_;
  std::vector<Trial> trials_;
  std::vector<std::vector<double>> cholesky_;  // By row, up to the diagonal.
  std::vector<double> white_losses_;
};

}  // namespace shunt::lab
