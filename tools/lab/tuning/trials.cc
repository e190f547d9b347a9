#include "tools/lab/tuning/trials.h"

#include <algorithm>
#include <cmath>

#include "engine/status_macros.h"
#include "tools/lab/statistics/additive_model.h"

namespace shunt::lab {
namespace {

// While effort is tuned in place of values, a failure costs this many times the most that effort
// can.
constexpr double kFailureWeight = 100;
constexpr int kMostTimeouts = 3;
constexpr double kRacingRisk = 0.1;
// A run costs at least this to load, check and log.
constexpr double kLeastSeconds = 1e-4;

}  // namespace

std::optional<int> Trials::Find(const Point& point) const {
  const auto found = by_values_.find(space_.ValuesAt(point));
  return found == by_values_.end() ? std::nullopt : std::optional(found->second);
}

absl::StatusOr<int> Trials::Add(const Point& point) {
  SHUNT_ASSIGN_OR_RETURN(const Solver setting, space_.SolverAt(point));
  SHUNT_ASSIGN_OR_RETURN(const int solver, runner_.AddSetting(setting, /*is_typed=*/true));
  const auto [entry, is_new] = by_solver_.try_emplace(solver, candidates_.size());
  if (is_new) candidates_.push_back({space_.Snap(point), setting.spec, entry->first});
  return by_values_[space_.ValuesAt(point)] = entry->second;
}

int Trials::RunsNeeded(std::span<const int> candidates, std::span<const int> cases) const {
  int needed = 0;
  for (const int candidate : candidates) {
    for (const int puzzle : cases) needed += candidates_[candidate].runs.contains(puzzle) ? 0 : 1;
  }
  return needed;
}

// A loss is the scoreboard's merit with its sign turned. Effort counts only while the parameters
// have never changed a value: otherwise it would pull the search to settings that lose a move too
// seldom to be caught.
double Trials::LossOf(int candidate, int puzzle) const {
  const bool by_effort = !runner_.request().view.rank_by && !values_vary_;
  const Performance performance =
      (by_effort ? scales_.at(puzzle).effort : scales_.at(puzzle).measure)
          .PerformanceOf(candidates_[candidate].runs.at(puzzle),
                         runner_.results().solvers()[candidates_[candidate].solver].time_limit);
  const double failure = 1 - performance.success.mean();
  if (by_effort) return kFailureWeight * failure - performance.score.mean();
  // Where failures come first, one outweighs any difference of totals.
  const double penalty = FailuresComeFirst(runner_.results())
                             ? 1 + 2 * largest_figure_ * static_cast<double>(scales_.size())
                             : 0;
  return penalty * failure - performance.merit.mean();
}

bool Trials::KeepsTimingOut(int candidate) const {
  int timeouts = 0;
  for (const auto& [puzzle, runs] : candidates_[candidate].runs) {
    if (scales_.at(puzzle).measure.best())
      timeouts +=
          static_cast<int>(std::ranges::count(runs, io::Cause::kTimeout, &io::Measurement::cause));
  }
  return timeouts >= kMostTimeouts + 2 * candidates_[candidate].successes;
}

void Trials::Record(Candidate& candidate, int puzzle) {
  const Request& request = runner_.request();
  const Results& results = runner_.results();
  const Results::Runs runs = results.RunsOf(candidate.solver, puzzle, request.repeats);
  if (std::ssize(runs) < request.repeats || !candidate.runs.try_emplace(puzzle, runs).second)
    return;
  // Work is the same on any machine, so a sweep that tunes it takes the same path on any.
  const io::Measure effort =
      request.limits.work && !space_.is_command() ? io::Measure::kWork : io::Measure::kTime;
  Scales& scales =
      scales_.try_emplace(puzzle, Scales{CaseScale(results), CaseScale({}, effort)}).first->second;
  for (const io::Measurement* run : runs) {
    scales.measure.Add(*run);
    scales.effort.Add(*run);
    seconds_ += std::max(run->seconds, kLeastSeconds);
    candidate.successes += static_cast<int>(!run->failed());
    largest_figure_ = std::max(largest_figure_, std::abs(run->value.value_or(0)));
  }
  values_vary_ |= scales.measure.varies();
  ++runs_;
}

absl::Status Trials::Run(std::vector<int> candidates, std::span<const int> cases) {
  // Shards and Slurm would pay a whole turn for each block, so they take the cases at once.
  const bool in_blocks = !runner_.request().shard && !runner_.request().sbatch_options;
  for (size_t done = 0; done < cases.size();) {
    std::erase_if(candidates, [this](int candidate) { return KeepsTimingOut(candidate); });
    const size_t size = in_blocks ? std::max<size_t>(kMostTimeouts, done / 2) : cases.size();
    Selection block;
    for (const int candidate : candidates) block.solvers.push_back(candidates_[candidate].solver);
    while (block.cases.size() < size && done < cases.size()) block.cases.push_back(cases[done++]);
    absl::Status status = runner_.Ensure(block);
    for (const int candidate : candidates) {
      for (const int puzzle : block.cases) Record(candidates_[candidate], puzzle);
    }
    if (!status.ok()) return status;
  }
  return absl::OkStatus();
}

std::vector<double> Trials::FairLosses() const {
  Design design{.level_counts = {candidates_.size(), runner_.results().cases().size()}};
  for (int index = 0; index < std::ssize(candidates_); ++index) {
    design.settings.push_back({index});
    for (const auto& [puzzle, runs] : candidates_[index].runs)
      design.runs.push_back({design.settings.size() - 1, puzzle, LossOf(index, puzzle)});
  }
  return AdditiveModel(design, [](size_t /*setting*/) { return true; }).PartsOf(0);
}

Interval Trials::Compare(int candidate, int other) const {
  std::vector<double> differences;
  const std::map<int, Results::Runs>& theirs = candidates_[other].runs;
  for (const auto& [puzzle, runs] : candidates_[candidate].runs) {
    if (theirs.contains(puzzle))
      differences.push_back(LossOf(candidate, puzzle) - LossOf(other, puzzle));
  }
  return StudentInterval(differences, kRacingRisk);
}

}  // namespace shunt::lab
