#include "tools/lab/results/comparison.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "absl/strings/str_format.h"

namespace shunt::lab {
namespace {

// Machines drift by this much, however many cases are timed.
constexpr double kLeastTimeRatio = 1.1;

double MeanLogSeconds(const Results::Runs& runs) {
  Average logs;
  for (const io::Measurement* run : runs) logs.Add(std::log(run->seconds + 1e-7));
  return logs.mean();
}

CaseScale ScaleOfPair(const Results& results, const Results::Runs& own,
                      const Results::Runs& theirs) {
  CaseScale scale(results);
  for (const io::Measurement* run : own) scale.Add(*run);
  for (const io::Measurement* run : theirs) scale.Add(*run);
  return scale;
}

// Unless the difference is clear, a solver that may have been lucky on a few cases does not lead
// one that was tried on many.
bool Overtakes(const Comparison& comparison, int own_cases, int their_cases) {
  if (comparison.Sign() != 0) return comparison.Sign() > 0;
  const bool is_even = 2 * std::min(own_cases, their_cases) >= std::max(own_cases, their_cases);
  return is_even && comparison.Lead() != 0 ? comparison.Lead() > 0 : own_cases > their_cases;
}

}  // namespace

Comparison Comparison::Of(const Results& results, const Selection& selection, int solver, int other,
                          double risk, std::span<const CaseScale> scales) {
  Comparison found{.failures_first = FailuresComeFirst(results),
                   .counts_moves = results.objective().counts_moves()};
  std::vector<double> merits;
  std::vector<double> successes;
  std::vector<double> success_merits;
  std::vector<double> log_times;
  CaseScale of_pair;
  for (const int puzzle : selection.cases) {
    const Results::Runs own = results.RunsOf(solver, puzzle, selection);
    const Results::Runs theirs = own.empty() ? own : results.RunsOf(other, puzzle, selection);
    if (theirs.empty()) continue;
    const CaseScale& scale =
        scales.empty() ? of_pair = ScaleOfPair(results, own, theirs) : scales[puzzle];
    const Performance a = scale.PerformanceOf(own, results.solvers()[solver].time_limit);
    const Performance b = scale.PerformanceOf(theirs, results.solvers()[other].time_limit);
    successes.push_back(a.success.mean() - b.success.mean());
    if (a.merit.count * b.merit.count > 0) merits.push_back(a.merit.mean() - b.merit.mean());
    if (a.success.sum * b.success.sum > 0) {
      success_merits.push_back(a.success_merit.mean() - b.success_merit.mean());
      log_times.push_back(MeanLogSeconds(own) - MeanLogSeconds(theirs));
    }
    const auto figure = [&](const io::Measurement* run) { return scale.FigureOf(*run); };
    found.same_values &= std::ranges::equal(own, theirs, {}, figure, figure);
    found.always_failed &= a.success.sum == 0;
    found.losses += static_cast<int>(a.score.mean() < b.score.mean());
    ++found.cases;
  }
  const bool sequential =
      results.solvers()[solver].stopped_early || results.solvers()[other].stopped_early;
  const auto interval = sequential ? SequentialInterval : PairedInterval;
  // If the two fail on different cases, either of two tests can give a verdict, so they share the
  // risk.
  const bool fail_alike = std::ranges::count(successes, 0) == found.cases;
  const double share = fail_alike ? risk : risk / 2;
  found.merit = interval(merits, share);
  found.merit.of_scores = results.measure() == io::Measure::kValue;
  found.success = interval(successes, found.failures_first ? share : kRisk);
  found.success_merit = merits == success_merits ? found.merit : interval(success_merits, share);
  found.log_time =
      found.same_values ? interval(log_times, risk) : Interval{.mean = Mean(log_times)};
  return found;
}

int Comparison::SignByMeasure() const {
  if (const int sign = failures_first ? success.sign : merit.sign; sign != 0) return sign;
  // One failure widens the interval so much that it would hide any difference in the other runs.
  const int sign = success_merit.sign;
  return sign * success.mean >= 0 && sign * merit.mean > 0 ? sign : 0;
}

int Comparison::Sign() const {
  if (!same_values) return SignByMeasure();
  const double least_ratio = std::abs(log_time.mean) - log_time.half_width.value_or(0);
  return least_ratio > std::log(kLeastTimeRatio) ? -log_time.sign : 0;
}

std::string Comparison::Verdict() const {
  if (cases == 0) return "no cases in common";
  if (always_failed) return "every run failed";
  const std::string same = counts_moves ? "same moves" : "same values";
  if (Sign() != 0 && same_values)
    return absl::StrFormat("%s, %.1fx %s", same, std::exp(std::abs(log_time.mean)),
                           Sign() > 0 ? "faster" : "slower");
  if (Sign() != 0) return Sign() > 0 ? "better" : "worse";
  if (success_merit.sign * success.mean < 0)
    return success.mean < 0 ? "more failures, but otherwise better"
                            : "fewer failures, but otherwise worse";
  if (merit.too_few) return "too few cases to tell";
  return same_values ? same : "no clear difference";
}

std::optional<int> BestOf(const Results& results, const Selection& selection,
                          std::span<const int> solvers) {
  std::map<int, int> cases;  // By solver.
  std::vector<int> left;
  for (const int solver : solvers) {
    bool has_succeeded = false;
    for (const int puzzle : selection.cases) {
      const Results::Runs runs = results.RunsOf(solver, puzzle, selection);
      cases[solver] += static_cast<int>(!runs.empty());
      has_succeeded |= !std::ranges::all_of(runs, &io::Measurement::failed);
    }
    if (has_succeeded) left.push_back(solver);
  }
  std::map<std::pair<int, int>, Comparison> remembered;
  const auto compare = [&](int solver, int other) -> const Comparison& {
    const auto [entry, is_new] = remembered.try_emplace({solver, other});
    return is_new ? entry->second = Comparison::Of(results, selection, solver, other)
                  : entry->second;
  };
  while (!left.empty()) {
    int leader = left.front();
    for (const int challenger : std::span(left).subspan(1)) {
      if (Overtakes(compare(challenger, leader), cases[challenger], cases[leader]))
        leader = challenger;
    }
    const auto beats = [&](int challenger) {
      return challenger != leader && compare(challenger, leader).Sign() > 0;
    };
    if (std::ranges::none_of(solvers, beats)) return leader;
    std::erase(left, leader);
  }
  return std::nullopt;
}

}  // namespace shunt::lab
