#include "tools/lab/tuning/trials.h"

#include <algorithm>

#include "engine/status_macros.h"

namespace shunt::lab {
namespace {

// While effort is tuned in place of values, a failure costs this many times the most that effort
// can.
constexpr double kFailureWeight = 100;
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

// One less the scoreboard's score. Effort counts only while the parameters have never changed a
// value: otherwise it would pull the search to settings that lose a move too seldom to be caught.
double Trials::LossOf(const Results::Runs& runs, int puzzle) const {
  const Scales& scales = scales_.at(puzzle);
  double sum = 0;
  for (const io::Measurement* run : runs) {
    if (criterion_ == Criterion::kTime || (!criterion_ && !values_vary_)) {
      sum += run->value || criterion_ ? 1 - scales.effort.ScoreOf(*run) : kFailureWeight;
    } else {
      sum += 1 - scales.values.ScoreOf(*run);
    }
  }
  return sum / static_cast<double>(runs.size());
}

absl::Status Trials::Run(std::span<const int> candidates, std::span<const int> cases) {
  Selection selection{{}, {cases.begin(), cases.end()}};
  for (const int candidate : candidates) selection.solvers.push_back(candidates_[candidate].solver);
  absl::Status status = runner_.Ensure(selection);
  const int repeats = runner_.request().repeats;
  // Work is the same on any machine, so a sweep that tunes it takes the same path on any.
  const bool counts_work = !criterion_ && runner_.request().limits.work && !space_.is_command();
  const Criterion effort = counts_work ? Criterion::kWork : Criterion::kTime;
  for (const int index : candidates) {
    for (const int puzzle : cases) {
      const Results::Runs runs =
          runner_.results().RunsOf(candidates_[index].solver, puzzle, repeats);
      if (std::ssize(runs) < repeats || candidates_[index].runs.contains(puzzle)) continue;
      candidates_[index].runs[puzzle] = runs;
      Scales& scales = scales_
                           .try_emplace(puzzle, Scales{CaseScale(runner_.results().objective()),
                                                       CaseScale({}, effort)})
                           .first->second;
      for (const io::Measurement* run : runs) {
        scales.values.Add(*run);
        scales.effort.Add(*run);
        seconds_ += std::max(run->seconds, kLeastSeconds);
      }
      values_vary_ |= scales.values.varies();
      ++runs_;
    }
  }
  return status;
}

// Fits loss = candidate's part + case's part, by turns.
std::vector<double> Trials::FairLosses() const {
  constexpr int kTurns = 40;
  struct Entry {
    int candidate;
    int puzzle;
    double loss;
  };
  std::vector<Entry> entries;
  std::vector<int> runs_on(runner_.results().cases().size());
  for (int index = 0; index < std::ssize(candidates_); ++index) {
    for (const auto& [puzzle, runs] : candidates_[index].runs) {
      entries.push_back({index, puzzle, LossOf(runs, puzzle)});
      ++runs_on[puzzle];
    }
  }
  std::vector<double> own(candidates_.size());
  std::vector<double> of_case(runs_on.size());
  for (int turn = 0; turn < kTurns; ++turn) {
    std::ranges::fill(own, 0);
    for (const Entry& entry : entries) {
      own[entry.candidate] += (entry.loss - of_case[entry.puzzle]) /
                              static_cast<double>(candidates_[entry.candidate].runs.size());
    }
    std::ranges::fill(of_case, 0);
    for (const Entry& entry : entries)
      of_case[entry.puzzle] += (entry.loss - own[entry.candidate]) / runs_on[entry.puzzle];
  }
  return own;
}

Interval Trials::Compare(int candidate, int other) const {
  std::vector<double> differences;
  const std::map<int, Results::Runs>& theirs = candidates_[other].runs;
  for (const auto& [puzzle, runs] : candidates_[candidate].runs) {
    if (theirs.contains(puzzle))
      differences.push_back(LossOf(runs, puzzle) - LossOf(theirs.at(puzzle), puzzle));
  }
  return StudentInterval(differences, kRacingRisk);
}

}  // namespace shunt::lab
