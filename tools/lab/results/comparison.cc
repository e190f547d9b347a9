#include "tools/lab/results/comparison.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/strings/str_format.h"

namespace shunt::lab {
namespace {

// Machines drift by this much, however many cases are timed.
constexpr double kLeastTimeRatio = 1.1;

double MeanLogSeconds(const Results::Runs& runs) {
  double sum = 0;
  for (const io::Measurement* run : runs) sum += std::log(run->seconds + 1e-7);
  return sum / static_cast<double>(runs.size());
}

}  // namespace

Comparison Comparison::Of(
    const Results& results, const Selection& selection, int solver, int other, double risk,
    absl::FunctionRef<const CaseScale&(int, const Results::Runs&, const Results::Runs&)> scale_of) {
  Comparison comparison;
  std::vector<double> scores;
  std::vector<double> log_times;
  for (const int puzzle : selection.cases) {
    const Results::Runs own = results.RunsOf(solver, puzzle, selection);
    const Results::Runs theirs = own.empty() ? own : results.RunsOf(other, puzzle, selection);
    if (theirs.empty()) continue;
    const CaseScale& scale = scale_of(puzzle, own, theirs);
    scores.push_back(scale.MeanScoreOf(own) - scale.MeanScoreOf(theirs));
    if (own.front()->value) log_times.push_back(MeanLogSeconds(own) - MeanLogSeconds(theirs));
    comparison.same_values &=
        scores.back() == 0 &&
        std::ranges::equal(own, theirs, {}, &io::Measurement::value, &io::Measurement::value);
  }
  const bool sequential =
      results.solvers()[solver].stopped_early || results.solvers()[other].stopped_early;
  const auto interval = sequential ? SequentialInterval : PairedInterval;
  comparison.score = interval(scores, risk);
  comparison.log_time = interval(log_times, risk);
  return comparison;
}

int Comparison::Sign() const {
  if (!same_values) return score.sign;
  return std::abs(log_time.mean) - log_time.half_width.value_or(0) > std::log(kLeastTimeRatio)
             ? -log_time.sign
             : 0;
}

std::string Comparison::Verdict(const io::Objective& objective) const {
  if (score.count == 0) return "no cases in common";
  if (score.too_few) return "too few cases to tell";
  const std::string same = objective.counts_moves() ? "same moves" : "same values";
  if (Sign() == 0) return same_values ? same : "no clear difference";
  if (!same_values) return Sign() > 0 ? "better" : "worse";
  return absl::StrFormat("%s, %.1fx %s", same, std::exp(std::abs(log_time.mean)),
                         Sign() > 0 ? "faster" : "slower");
}

Comparison HeadToHead::Compare(int solver, int other, double risk) const {
  CaseScale scale;
  return Comparison::Of(results_, selection_, solver, other, risk,
                        [&](int /*puzzle*/, const Results::Runs& own,
                            const Results::Runs& theirs) -> const CaseScale& {
                          scale =
                              CaseScale(results_.objective(),
                                        selection_.by_time ? Criterion::kTime : Criterion::kValue);
                          for (const io::Measurement* run : own) scale.Add(*run);
                          for (const io::Measurement* run : theirs) scale.Add(*run);
                          return scale;
                        });
}

HeadToHead::Evidence HeadToHead::EvidenceOf(int solver) const {
  const auto [entry, is_new] = evidence_.try_emplace(solver);
  if (!is_new) return entry->second;
  for (const int puzzle : selection_.cases) {
    const Results::Runs runs = results_.RunsOf(solver, puzzle, selection_);
    entry->second.cases += runs.empty() ? 0 : 1;
    for (const io::Measurement* run : runs) entry->second.has_succeeded |= run->value.has_value();
  }
  return entry->second;
}

const Comparison& HeadToHead::Remembered(int solver, int other) const {
  const auto [entry, is_new] = comparisons_.try_emplace({solver, other});
  if (is_new) entry->second = Compare(solver, other);
  return entry->second;
}

// Unless the difference is clear, one that may have been lucky on a few cases does not lead one
// that was tried on many.
bool HeadToHead::Overtakes(int challenger, int leader) const {
  const Comparison& comparison = Remembered(challenger, leader);
  if (comparison.Sign() != 0) return comparison.Sign() > 0;
  const int own = EvidenceOf(challenger).cases;
  const int theirs = EvidenceOf(leader).cases;
  const bool is_even = 2 * std::min(own, theirs) >= std::max(own, theirs);
  return is_even && comparison.score.mean != 0 ? comparison.score.mean > 0 : own > theirs;
}

std::optional<int> HeadToHead::BestOf(std::span<const int> solvers) const {
  std::vector<int> left(solvers.begin(), solvers.end());
  std::erase_if(left, [this](int solver) { return !EvidenceOf(solver).has_succeeded; });
  while (!left.empty()) {
    int leader = left.front();
    for (const int challenger : std::span(left).subspan(1)) {
      if (Overtakes(challenger, leader)) leader = challenger;
    }
    const auto beats = [&](int challenger) {
      return challenger != leader && Remembered(challenger, leader).Sign() > 0;
    };
    if (std::ranges::none_of(solvers, beats)) return leader;
    std::erase(left, leader);
  }
  return std::nullopt;
}

}  // namespace shunt::lab
