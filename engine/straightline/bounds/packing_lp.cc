#include "engine/straightline/bounds/packing_lp.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/search/random.h"

namespace shunt::straightline {
namespace {

constexpr size_t kMaxRows = 600;
constexpr int kMaxPivots = 2000;
constexpr double kMaxNudge = 1e-5;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Rounding leaves crumbs where there should be zeros, and they would make every sweep dense.
bool IsZero(double value) { return std::abs(value) < 1e-11; }

}  // namespace

void PackingLp::Clear() {
  resources_.clear();
  variables_.clear();
  entries_.clear();
  rows_.clear();
  columns_ = 0;
  total_ = 0;
  for (std::vector<double>* values : {&spares_, &drains_, &gains_, &weights_, &shares_}) {
    values->clear();
  }
}

int PackingLp::AddResource(double capacity) {
  spares_.push_back(capacity + kMaxNudge * search::Random(resources_.size()).Unit());
  drains_.push_back(0);
  resources_.emplace_back();
  return static_cast<int>(resources_.size()) - 1;
}

void PackingLp::AddColumn(std::span<const int> resources) {
  AddVariable(columns_++, resources, Gain(resources));
}

int PackingLp::AddVariable(int column, std::span<const int> resources, double gain) {
  const int variable = static_cast<int>(variables_.size());
  variables_.push_back(
      {column, static_cast<int>(entries_.size()), static_cast<int>(resources.size())});
  entries_.insert(entries_.end(), resources.begin(), resources.end());
  for (const int resource : resources) resources_[resource].users.push_back(variable);
  gains_.push_back(gain);
  weights_.push_back(1);
  shares_.push_back(0);
  return variable;
}

double PackingLp::Gain(std::span<const int> resources) const {
  double gain = 1;
  for (const int resource : resources) gain -= dual(resource);
  return gain;
}

bool PackingLp::Maximise() {
  std::ranges::fill(weights_, 1);
  for (int pivots = 0; pivots < kMaxPivots && rows_.size() < kMaxRows; ++pivots) {
    const int entering = FindEntering();
    if (entering == kNone) return true;
    FindRates(entering);
    const int leaving = FindLeavingRow();
    if (leaving == kNone) return false;
    Pivot(leaving, entering);
  }
  return false;
}

int PackingLp::FindEntering() const {
  int entering = kNone;
  double best = 0;
  for (int variable = 0; variable < std::ssize(gains_); ++variable) {
    const double gain = gains_[variable];
    if (gain * std::abs(gain) > best * weights_[variable] && gain > kTolerance) {
      best = gain * gain / weights_[variable];
      entering = variable;
    }
  }
  return entering;
}

void PackingLp::FindRates(int entering) {
  rates_.assign(rows_.size(), 0);
  for (const int resource : EntriesOf(entering)) {
    drains_[resource] += 1;
    if (const int row = resources_[resource].row; row != kNone) {
      for (size_t i = 0; i < rates_.size(); ++i) rates_[i] += inverse_[row][i];
    }
  }
  for (size_t i = 0; i < rows_.size(); ++i) {
    const double rate = rates_[i];
    if (IsZero(rate)) continue;
    for (const int resource : EntriesOf(rows_[i].variable)) drains_[resource] -= rate;
  }
}

int PackingLp::FindLeavingRow() {
  double least = 1e30;  // Finite, so that a rate of zero does not make it NaN.
  const auto runs_out_first = [&least](double amount, double rate) {
    if (amount >= least * rate || rate <= kTolerance) [[likely]] {
      return false;
    }
    least = amount / rate;
    return true;
  };
  int leaving_row = kNone;
  for (int row = 0; row < std::ssize(rows_); ++row) {
    if (runs_out_first(rows_[row].amount, rates_[row])) leaving_row = row;
  }
  int exhausted = kNone;
  for (int resource = 0; resource < std::ssize(spares_); ++resource) {
    if (runs_out_first(spares_[resource], drains_[resource])) exhausted = resource;
  }
  return exhausted == kNone ? leaving_row : AddRow(exhausted);
}

// The new row's basic variable is the resource's own slack.
int PackingLp::AddRow(int resource) {
  const int added = static_cast<int>(rows_.size());
  if (std::ssize(inverse_) == added) inverse_.emplace_back();
  for (int j = 0; j < added; ++j) inverse_[j].push_back(0);
  for (const int user : resources_[resource].users) {
    const int i = variables_[user].row;
    for (int j = 0; j < added && i != kNone; ++j) inverse_[j][added] -= inverse_[j][i];
  }
  inverse_[added].assign(added, 0);
  inverse_[added].push_back(1);
  const int slack = AddVariable(kNone, {&resource, 1}, 0);
  rows_.push_back({resource, slack, std::exchange(spares_[resource], kInfinity)});
  rates_.push_back(drains_[resource]);
  return resources_[resource].row = added;
}

void PackingLp::Pivot(int leaving, int entering) {
  const double gain = gains_[entering];
  const double pivot = rates_[leaving];
  const double amount = std::max(rows_[leaving].amount, 0.0) / pivot;
  total_ += gain * amount;
  for (size_t resource = 0; resource < spares_.size(); ++resource) {
    spares_[resource] -= amount * std::exchange(drains_[resource], 0);
  }
  for (size_t j = 0; j < rows_.size(); ++j) {
    rows_[j].amount -= amount * rates_[j];
    std::vector<double>& entries = inverse_[j];
    if (IsZero(entries[leaving])) continue;
    const double factor = entries[leaving] / pivot;
    for (size_t i = 0; i < entries.size(); ++i) entries[i] -= factor * rates_[i];
    entries[leaving] = factor;
    Resource& resource = resources_[rows_[j].resource];
    resource.dual += gain * factor;
    for (const int user : resource.users) shares_[user] += factor;
  }
  rows_[leaving].amount = amount;
  variables_[std::exchange(rows_[leaving].variable, entering)].row = kNone;
  variables_[entering].row = leaving;
  Reprice(entering);
}

void PackingLp::Reprice(int entering) {
  const double gain = gains_[entering];
  const double weight = weights_[entering];
  for (size_t variable = 0; variable < gains_.size(); ++variable) {
    const double share = std::exchange(shares_[variable], 0);
    gains_[variable] -= gain * share;
    weights_[variable] = std::max(weights_[variable], share * share * weight);
  }
  gains_[entering] = 0;
  weights_[entering] = 1;
}

}  // namespace shunt::straightline
