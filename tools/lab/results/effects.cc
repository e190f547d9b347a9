#include "tools/lab/results/effects.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

#include "tools/lab/results/features.h"

namespace shunt::lab {
namespace {

struct Average {
  void Add(double value) {
    sum += value;
    ++count;
  }
  [[nodiscard]] double mean() const { return count > 0 ? sum / count : 0; }

  double sum = 0;
  int count = 0;
};

// On a scale where effects add up.
double ResultOf(const Scoreboard& board, Measure measure, int solver, int puzzle) {
  if (measure == Measure::kScore) return board.ScoreOf(solver, puzzle).value_or(0);
  Average logs;
  for (const io::Measurement* run : board.RunsOf(solver, puzzle)) {
    if (measure == Measure::kTime) logs.Add(std::log(run->seconds + 1e-7));
    if (measure == Measure::kWork) logs.Add(std::log1p(run->work));
    // A game may be won in no moves.
    if (measure == Measure::kValue && run->value > 0) logs.Add(std::log(run->value.value_or(1)));
  }
  return logs.mean();
}

class AdditiveModel {
 public:
  // `solvers` each have a level of every parameter, and the first is the reference.
  AdditiveModel(const Scoreboard& board, Measure measure, std::span<const Levels> parameters,
                std::span<const int> solvers)
      : measure_(measure), parameters_(parameters) {
    for (const int solver : solvers) {
      std::vector<int>& levels = settings_.emplace_back();
      for (const Levels& parameter : parameters) levels.push_back(parameter.of_solver.at(solver));
      for (int index = 0; const int puzzle : board.cases()) {
        if (!board.RunsOf(solver, puzzle).empty())
          runs_.push_back({settings_.size() - 1, index, ResultOf(board, measure, solver, puzzle)});
        ++index;
      }
    }
    for (const Levels& parameter : parameters) parts_.emplace_back(parameter.levels.size());
    parts_.emplace_back(board.cases().size());
    Fit();
  }

  [[nodiscard]] ParameterEffects Of(int parameter) const {
    ParameterEffects found{parameters_[parameter], {}, settings_.front()[parameter]};
    std::vector<std::map<int, Average>> by_case(parts_[parameter].size());
    for (const Run& run : runs_)
      by_case[LevelOf(run, parameter)][run.puzzle].Add(run.residual + PartOf(run, parameter));
    for (const std::map<int, Average>& own : by_case) {
      std::vector<double> differences;
      for (const auto& [puzzle, average] : own) {
        if (const auto other = by_case[found.best].find(puzzle); other != by_case[found.best].end())
          differences.push_back(average.mean() - other->second.mean());
      }
      const Interval interval = PairedInterval(differences, kRisk);
      Effect& effect = found.effects.emplace_back(Effect{interval.count});
      if (interval.count > 0) effect.change = Change(interval.mean);
      if (!interval.half_width || &own == &by_case[found.best]) continue;
      effect.low = Change(interval.mean - *interval.half_width);
      effect.high = Change(interval.mean + *interval.half_width);
    }
    return found;
  }

  [[nodiscard]] PairEffects Of(int first, int second) const {
    std::vector cells(parts_[first].size(), std::vector<Average>(parts_[second].size()));
    for (const Run& run : runs_) {
      cells[LevelOf(run, first)][LevelOf(run, second)].Add(run.residual + PartOf(run, first) +
                                                           PartOf(run, second));
    }
    const double reference = cells[settings_.front()[first]][settings_.front()[second]].mean();
    PairEffects found{{first, second}};
    for (const std::vector<Average>& row : cells) {
      auto& changes = found.changes.emplace_back();
      for (const Average& cell : row)
        changes.push_back(cell.count > 0 ? std::optional(Change(cell.mean() - reference))
                                         : std::nullopt);
    }
    return found;
  }

  [[nodiscard]] double SpreadOf(int parameter) const {
    const auto [least, most] = std::ranges::minmax(parts_[parameter]);
    return most - least;
  }

 private:
  struct Run {
    size_t setting;
    int puzzle;
    double residual;  // Its result less all of its parts.
  };

  // The case is the last factor.
  [[nodiscard]] int LevelOf(const Run& run, size_t factor) const {
    return factor == parameters_.size() ? run.puzzle : settings_[run.setting][factor];
  }
  [[nodiscard]] double PartOf(const Run& run, size_t factor) const {
    return parts_[factor][LevelOf(run, factor)];
  }
  [[nodiscard]] double Change(double difference) const {
    constexpr double kGrain = 1e9;  // Rounding errors would show as changes.
    return std::round(kGrain *
                      (measure_ == Measure::kScore ? difference : std::expm1(difference))) /
               kGrain +
           0.0;
  }

  // Least squares, by backfitting.
  void Fit() {
    constexpr int kPasses = 30;
    for (int pass = 0; pass < kPasses; ++pass) {
      for (size_t factor = parts_.size(); factor-- > 0;) {
        std::vector<Average> left(parts_[factor].size());
        for (const Run& run : runs_) left[LevelOf(run, factor)].Add(run.residual);
        for (Run& run : runs_) run.residual -= left[LevelOf(run, factor)].mean();
        for (size_t level = 0; level < left.size(); ++level)
          parts_[factor][level] += left[level].mean();
      }
    }
  }

  Measure measure_;
  std::span<const Levels> parameters_;
  std::vector<std::vector<int>> settings_;  // By solver and parameter: the level.
  std::vector<Run> runs_;
  std::vector<std::vector<double>> parts_;  // By factor and level.
};

}  // namespace

Measure MeasureFor(const Scoreboard& board) {
  const std::vector<Standing>& standings = board.standings();
  if (std::ranges::any_of(standings, &Standing::failures)) return Measure::kScore;
  if (standings.empty() || std::ranges::any_of(standings, [](const Standing& standing) {
        return !standing.worst_cases.empty();
      }))
    return board.objective().by_rank ? Measure::kScore : Measure::kValue;
  const Results::Solver& leader = board.results().solvers()[standings.front().solver];
  const bool has_work_limit =
      leader.limits.contains("work-limit") && NumberIn(leader.limits.at("work-limit"));
  const Results::Runs runs = board.RunsOf(standings.front().solver, board.cases().front());
  return has_work_limit && !runs.empty() && runs.front()->work > 0 ? Measure::kWork
                                                                   : Measure::kTime;
}

Effects EffectsOf(const Scoreboard& board, std::span<const Levels> parameters) {
  constexpr size_t kMostPaired = 4;
  Effects effects{MeasureFor(board)};
  std::vector<int> solvers;
  for (const Standing& standing : board.standings()) {
    const auto is_set = [&](const Levels& levels) {
      return levels.of_solver.contains(standing.solver);
    };
    if (std::ranges::all_of(parameters, is_set)) solvers.push_back(standing.solver);
  }
  if (parameters.empty() || solvers.size() < 2) return effects;
  const AdditiveModel model(board, effects.measure, parameters, solvers);
  std::vector<int> paired;
  for (int parameter = 0; parameter < std::ssize(parameters); ++parameter) {
    effects.parameters.push_back(model.Of(parameter));
    if (parameters[parameter].levels.size() > 1) paired.push_back(parameter);
  }
  std::ranges::stable_sort(paired, std::greater(),
                           [&](int parameter) { return model.SpreadOf(parameter); });
  paired.resize(std::min(paired.size(), kMostPaired));
  std::ranges::sort(paired);
  for (size_t second = 1; second < paired.size(); ++second) {
    for (size_t first = 0; first < second; ++first)
      effects.pairs.push_back(model.Of(paired[first], paired[second]));
  }
  return effects;
}

}  // namespace shunt::lab
