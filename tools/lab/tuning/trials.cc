#include "tools/lab/tuning/trials.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/search/status_macros.h"

namespace shunt::lab {
namespace {

constexpr double kFailure = std::numeric_limits<double>::infinity();
constexpr double kRacingRisk = 0.1;
// A run costs at least this to load, check and log.
constexpr double kLeastSeconds = 1e-4;

}  // namespace

absl::StatusOr<int> Trials::Add(const Point& point) {
  SHUNT_ASSIGN_OR_RETURN(const Entrant entrant, space_.EntrantAt(point));
  const auto [entry, is_new] =
      by_solver_.try_emplace(experiment_.Enter(entrant, /*respell=*/true), candidates_.size());
  if (is_new) candidates_.push_back({space_.Snap(point), entrant.record().spec, entry->first});
  return by_values_[space_.ValuesAt(point)] = entry->second;
}

int Trials::RunsNeeded(std::span<const int> candidates, std::span<const int> cases) const {
  int needed = 0;
  for (const int candidate : candidates) {
    for (const int puzzle : cases) needed += candidates_[candidate].losses.contains(puzzle) ? 0 : 1;
  }
  return needed;
}

// Under a work limit effort is work, not time, so that the sweep takes the same path on any
// machine.
Trials::Loss Trials::LossOf(const Results::Runs& runs) const {
  const io::Objective& objective = experiment_.results().objective();
  Loss loss{};
  for (const io::Measurement* run : runs) {
    // Logarithms, so that differences are ratios. A game may be won in no moves.
    double badness = run->value.value_or(1);
    if (!objective.by_rank)
      badness = objective.counts_moves() ? std::log1p(badness) : std::log(badness);
    if (objective.kind == io::Objective::Kind::kMaximise) badness = -badness;
    loss.badness.push_back(run->value ? badness : kFailure);
    const double effort =
        experiment_.setup().limits.work ? static_cast<double>(run->work + 1) : run->seconds + 1e-7;
    loss.log_effort += std::log(effort) / static_cast<double>(runs.size());
  }
  return loss;
}

// One less the contest's score. Effort counts only while the parameters have never changed a value:
// otherwise it would pull the search to settings that lose a move too seldom to be caught.
double Trials::Shortfall(const Loss& loss, int puzzle) const {
  const Field& field = fields_.at(puzzle);
  if (!values_vary_) return loss.log_effort - field.log_effort;
  double sum = 0;
  for (const double badness : loss.badness) {
    if (badness == field.badness.front()) continue;
    if (badness == kFailure) {
      sum += 1;
    } else if (experiment_.results().objective().by_rank) {
      sum += static_cast<double>(std::ranges::lower_bound(field.badness, badness) -
                                 field.badness.begin()) /
             static_cast<double>(field.badness.size());
    } else {
      sum -= std::expm1(field.badness.front() - badness);
    }
  }
  return sum / static_cast<double>(loss.badness.size());
}

absl::Status Trials::Run(std::span<const int> candidates, std::span<const int> cases) {
  Selection selection{{}, {cases.begin(), cases.end()}};
  for (const int candidate : candidates) selection.solvers.push_back(candidates_[candidate].solver);
  absl::Status status = experiment_.Ensure(selection);
  const int repeats = experiment_.setup().repeats;
  for (const int index : candidates) {
    for (const int puzzle : cases) {
      const Results::Runs runs =
          experiment_.results().RunsOf(candidates_[index].solver, puzzle, repeats);
      if (std::ssize(runs) < repeats || candidates_[index].losses.contains(puzzle)) continue;
      const Loss& loss = candidates_[index].losses[puzzle] = LossOf(runs);
      Field& field = fields_.try_emplace(puzzle, Field{{}, loss.log_effort}).first->second;
      for (const double badness : loss.badness)
        field.badness.insert(std::ranges::upper_bound(field.badness, badness), badness);
      values_vary_ |= field.badness.front() != field.badness.back();
      ++runs_;
      for (const io::Measurement* run : runs) seconds_ += std::max(run->seconds, kLeastSeconds);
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
  std::vector<int> runs_on(experiment_.case_count());
  for (int index = 0; index < std::ssize(candidates_); ++index) {
    for (const auto& [puzzle, loss] : candidates_[index].losses) {
      entries.push_back({index, puzzle, Shortfall(loss, puzzle)});
      ++runs_on[puzzle];
    }
  }
  std::vector<double> own(candidates_.size());
  std::vector<double> of_case(runs_on.size());
  for (int turn = 0; turn < kTurns; ++turn) {
    std::ranges::fill(own, 0);
    for (const Entry& entry : entries) {
      own[entry.candidate] += (entry.loss - of_case[entry.puzzle]) /
                              static_cast<double>(candidates_[entry.candidate].losses.size());
    }
    std::ranges::fill(of_case, 0);
    for (const Entry& entry : entries)
      of_case[entry.puzzle] += (entry.loss - own[entry.candidate]) / runs_on[entry.puzzle];
  }
  return own;
}

Interval Trials::Compare(int candidate, int other) const {
  std::vector<double> differences;
  const std::map<int, Loss>& theirs = candidates_[other].losses;
  for (const auto& [puzzle, loss] : candidates_[candidate].losses) {
    if (theirs.contains(puzzle))
      differences.push_back(Shortfall(loss, puzzle) - Shortfall(theirs.at(puzzle), puzzle));
  }
  return PairedInterval(differences, kRacingRisk);
}

}  // namespace shunt::lab
