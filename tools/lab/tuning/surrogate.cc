#include "tools/lab/tuning/surrogate.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "tools/lab/statistics/statistics.h"

namespace shunt::lab {
namespace {

constexpr double kJitter = 1e-4;

double Dot(std::span<const double> a, std::span<const double> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// A few dreadful configurations would otherwise hide the differences between the good ones.
void Standardise(std::vector<Surrogate::Trial>& trials) {
  std::vector<double> losses(trials.size());
  std::ranges::transform(trials, losses.begin(), &Surrogate::Trial::loss);
  const double least = Quantile(losses, 0);
  const double usual = Quantile(losses, 0.75) - least + 1e-9;
  for (double& loss : losses) loss = std::asinh((loss - least) / usual);
  const double mean = Mean(losses);
  for (double& loss : losses) loss -= mean;
  const double deviation =
      std::sqrt(Dot(losses, losses) / static_cast<double>(losses.size())) + 1e-9;
  for (size_t index = 0; index < trials.size(); ++index)
    trials[index].loss = losses[index] / deviation;
}

}  // namespace

Surrogate::Surrogate(int dimensions)
    : log_scales_(dimensions, std::log(0.4 * std::sqrt(dimensions))) {
  log_scales_.push_back(std::log(0.3));
  usual_scales_ = log_scales_;
}

// Matern 5/2.
double Surrogate::Covariance(const Point& a, const Point& b) const {
  double squares = 0;
  for (size_t axis = 0; axis < a.size(); ++axis)
    squares += std::pow((a[axis] - b[axis]) * inverse_lengths_[axis], 2);
  const double distance = std::sqrt(5 * squares);
  return (1 + distance + distance * distance / 3) * std::exp(-distance);
}

// The point's covariances with the first trials, in the basis that makes those independent.
std::vector<double> Surrogate::Whiten(const Point& point, size_t trials) const {
  std::vector<double> white;
  white.reserve(trials + 1);
  for (size_t row = 0; row < trials; ++row) {
    white.push_back((Covariance(point, trials_[row].point) - Dot(white, cholesky_[row])) /
                    cholesky_[row].back());
  }
  return white;
}

// Adds the next trial to the factorisation, and returns how surprising it was.
double Surrogate::Extend() {
  const Trial& trial = trials_[cholesky_.size()];
  std::vector<double> row = Whiten(trial.point, cholesky_.size());
  const double deviation = std::sqrt(std::max(1 - Dot(row, row), 0.0) + kJitter +
                                     std::exp(log_scales_.back()) / trial.runs);
  white_losses_.push_back((trial.loss - Dot(row, white_losses_)) / deviation);
  row.push_back(deviation);
  cholesky_.push_back(std::move(row));
  return std::pow(white_losses_.back(), 2) / 2 + std::log(deviation);
}

// Returns minus the log of the scales' posterior probability.
double Surrogate::Factorise() {
  inverse_lengths_.resize(log_scales_.size());
  double surprise = 0;
  for (size_t scale = 0; scale < log_scales_.size(); ++scale) {
    inverse_lengths_[scale] = std::exp(-log_scales_[scale]);
    const double prior_deviation = scale + 1 < log_scales_.size() ? 0.8 : 2;
    surprise += std::pow((log_scales_[scale] - usual_scales_[scale]) / prior_deviation, 2) / 2;
  }
  cholesky_.clear();
  white_losses_.clear();
  while (cholesky_.size() < trials_.size()) surprise += Extend();
  return surprise;
}

void Surrogate::Fit(std::vector<Trial> trials) {
  trials_ = std::move(trials);
  Standardise(trials_);
  double least = Factorise();
  for (double& scale : log_scales_) {
    for (const double step : {0.8, -0.8, 0.3, -0.3}) {
      scale += step;
      const double surprise = Factorise();
      if (surprise >= least) scale -= step;
      least = std::min(least, surprise);
    }
  }
  Factorise();
}

void Surrogate::Pretend(const Point& point, double runs) {
  trials_.push_back({point, At(point).mean, runs});
  Extend();
}

Surrogate::Guess Surrogate::At(const Point& point) const {
  const std::vector<double> white = Whiten(point, trials_.size());
  return {Dot(white, white_losses_), std::sqrt(std::max(1 - Dot(white, white), 0.0))};
}

}  // namespace shunt::lab
