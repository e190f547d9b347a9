#include "tools/lab/statistics/additive_model.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "tools/lab/statistics/statistics.h"

namespace shunt::lab {
namespace {

// Rounding errors would otherwise show as effects.
double Rounded(double difference) { return std::round(difference * 1e12) / 1e12; }

}  // namespace

int Design::ReferenceOf(size_t parameter) const {
  const auto active = std::ranges::find_if(
      settings, [&](const std::vector<int>& levels) { return levels[parameter] != kInactive; });
  return active == settings.end() ? 0 : (*active)[parameter];
}

// By backfitting: each factor in turn takes up the mean of what is left at each of its levels.
AdditiveModel::AdditiveModel(const Design& design, absl::FunctionRef<bool(size_t)> is_used)
    : design_(design), residuals_(design.runs) {
  constexpr int kMostPasses = 200;
  std::erase_if(residuals_, [&](const Design::Run& run) { return !is_used(run.setting); });
  for (const size_t levels : design.level_counts) parts_.emplace_back(levels);
  double first_move = 0;
  for (int pass = 0; pass < kMostPasses; ++pass) {
    Refit(parts_.size() - 1);
    double move = 0;
    for (size_t factor = 0; factor + 1 < parts_.size(); ++factor)
      move = std::max(move, Refit(factor));
    if (pass == 0) first_move = move;
    if (move <= 1e-5 * first_move + 1e-15) break;
  }
}

int AdditiveModel::LevelOf(const Design::Run& run, size_t factor) const {
  return factor + 1 == parts_.size() ? run.puzzle : design_.settings[run.setting][factor];
}

// An inactive parameter has the reference level's part, so its parent is compared at that level.
double AdditiveModel::Refit(size_t factor) {
  const int reference = factor + 1 < parts_.size() ? design_.ReferenceOf(factor) : 0;
  const auto level_of = [&](const Design::Run& run) {
    const int level = LevelOf(run, factor);
    return level == Design::kInactive ? reference : level;
  };
  std::vector<Average> left(parts_[factor].size());
  for (const Design::Run& run : residuals_) left[level_of(run)].Add(run.result);
  for (Design::Run& run : residuals_) run.result -= left[level_of(run)].mean();
  double move = 0;
  for (size_t level = 0; level < left.size(); ++level) {
    parts_[factor][level] += left[level].mean();
    move = std::max(move, std::abs(left[level].mean()));
  }
  return move;
}

std::vector<std::vector<double>> AdditiveModel::Differences(size_t parameter) const {
  std::vector<std::map<int, Average>> by_case(parts_[parameter].size());
  for (const Design::Run& run : residuals_) {
    if (const int level = LevelOf(run, parameter); level != Design::kInactive)
      by_case[level][run.puzzle].Add(run.result + parts_[parameter][level]);
  }
  const std::map<int, Average>& reference = by_case[design_.ReferenceOf(parameter)];
  std::vector<std::vector<double>> differences(by_case.size());
  for (size_t level = 0; level < by_case.size(); ++level) {
    for (const auto& [puzzle, average] : by_case[level]) {
      if (reference.contains(puzzle))
        differences[level].push_back(Rounded(average.mean() - reference.at(puzzle).mean()));
    }
  }
  return differences;
}

std::vector<std::vector<std::optional<double>>> AdditiveModel::PairDifferences(
    size_t first, size_t second) const {
  std::vector cells(parts_[first].size(), std::vector<Average>(parts_[second].size()));
  for (const Design::Run& run : residuals_) {
    const int row = LevelOf(run, first);
    const int column = LevelOf(run, second);
    if (row != Design::kInactive && column != Design::kInactive)
      cells[row][column].Add(run.result + parts_[first][row] + parts_[second][column]);
  }
  const int row = design_.ReferenceOf(first);
  const int column = design_.ReferenceOf(second);
  const double reference = cells[row][column].count > 0
                               ? cells[row][column].mean()
                               : parts_[first][row] + parts_[second][column];
  std::vector<std::vector<std::optional<double>>> differences;
  for (const std::vector<Average>& line : cells) {
    differences.emplace_back();
    for (const Average& cell : line)
      differences.back().push_back(cell.count > 0 ? std::optional(Rounded(cell.mean() - reference))
                                                  : std::nullopt);
  }
  return differences;
}

}  // namespace shunt::lab
