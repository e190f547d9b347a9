#include "engine/straightline/packing_lp.h"

#include <algorithm>
#include <limits>

#include "engine/search/random.h"

namespace shunt::straightline {
namespace {

constexpr size_t kMaxRows = 400;
constexpr int kMaxPivots = 2000;
constexpr double kMaxNudge = 1e-5;

}  // namespace

void PackingLp::Clear() {
  resources_.clear();
  entries_.clear();
  starts_.assign(1, 0);
  rows_.clear();
  total_ = 0;
}

int PackingLp::AddResource(double capacity) {
  resources_.push_back({.spare = capacity + kMaxNudge * search::Random(resources_.size()).Unit()});
  return static_cast<int>(resources_.size()) - 1;
}

void PackingLp::AddColumn(std::span<const int> resources) {
  entries_.insert(entries_.end(), resources.begin(), resources.end());
  starts_.push_back(static_cast<int>(entries_.size()));
}

double PackingLp::Gain(std::span<const int> resources) const {
  double gain = 1;
  for (const int resource : resources) gain -= dual(resource);
  return gain;
}

bool PackingLp::Maximise() {
  for (int pivots = 0; pivots < kMaxPivots && rows_.size() < kMaxRows; ++pivots) {
    double best_gain = kTolerance;
    int best_column = kNone;
    int best_slack = kNone;
    for (const Row& row : rows_) {
      if (-dual(row.resource) > best_gain) {
        best_gain = -dual(row.resource);
        best_slack = row.resource;
      }
    }
    for (int column = 0; column + 1 < std::ssize(starts_); ++column) {
      if (const double gain = Gain(Column(column)); gain > best_gain) {
        best_gain = gain;
        best_column = column;
      }
    }
    if (best_column == kNone && best_slack == kNone) return true;
    FindRates(best_column == kNone ? std::span(&best_slack, 1) : Column(best_column));
    const int leaving = FindLeavingRow();
    if (leaving == kNone) return false;
    Pivot(leaving, best_column, best_gain);
  }
  return false;
}

void PackingLp::FindRates(std::span<const int> resources) {
  rates_.assign(rows_.size(), 0);
  for (Resource& resource : resources_) resource.drain = 0;
  for (const int resource : resources) {
    resources_[resource].drain += 1;
    if (const int row = resources_[resource].row; row != kNone) {
      for (size_t i = 0; i < rates_.size(); ++i) rates_[i] += inverse_[row][i];
    }
  }
  for (size_t i = 0; i < rows_.size(); ++i) {
    if (rates_[i] == 0 || rows_[i].column == kNone) continue;
    for (const int resource : Column(rows_[i].column)) resources_[resource].drain -= rates_[i];
  }
}

int PackingLp::FindLeavingRow() {
  double least = std::numeric_limits<double>::infinity();
  const auto runs_out_first = [&least](double amount, double rate) {
    if (rate <= kTolerance || amount >= least * rate) return false;
    least = amount / rate;
    return true;
  };
  int leaving_row = kNone;
  for (int row = 0; row < std::ssize(rows_); ++row) {
    if (runs_out_first(rows_[row].amount, rates_[row])) leaving_row = row;
  }
  int exhausted = kNone;
  for (int index = 0; index < std::ssize(resources_); ++index) {
    const Resource& resource = resources_[index];
    if (resource.row == kNone && runs_out_first(resource.spare, resource.drain)) exhausted = index;
  }
  return exhausted == kNone ? leaving_row : AddRow(exhausted);
}

// The new row's basic variable is the resource's own slack.
int PackingLp::AddRow(int resource) {
  const size_t added = rows_.size();
  if (inverse_.size() == added) inverse_.emplace_back();
  for (size_t j = 0; j < added; ++j) inverse_[j].push_back(0);
  for (size_t i = 0; i < added; ++i) {
    if (rows_[i].column == kNone) continue;
    for (const int drawn : Column(rows_[i].column)) {
      if (drawn != resource) continue;
      for (size_t j = 0; j < added; ++j) inverse_[j][added] -= inverse_[j][i];
    }
  }
  inverse_[added].assign(added, 0);
  inverse_[added].push_back(1);
  rows_.push_back({resource, kNone, resources_[resource].spare});
  rates_.push_back(resources_[resource].drain);
  return resources_[resource].row = static_cast<int>(added);
}

void PackingLp::Pivot(int leaving, int column, double gain) {
  const double amount = std::max(rows_[leaving].amount, 0.0) / rates_[leaving];
  total_ += gain * amount;
  for (Resource& resource : resources_) resource.spare -= amount * resource.drain;
  for (size_t j = 0; j < rows_.size(); ++j) {
    rows_[j].amount -= amount * rates_[j];
    std::vector<double>& entries = inverse_[j];
    if (entries[leaving] == 0) continue;
    const double factor = entries[leaving] / rates_[leaving];
    for (size_t i = 0; i < entries.size(); ++i) entries[i] -= factor * rates_[i];
    entries[leaving] = factor;
    resources_[rows_[j].resource].dual += gain * factor;
  }
  rows_[leaving].column = column;
  rows_[leaving].amount = amount;
}

}  // namespace shunt::straightline
