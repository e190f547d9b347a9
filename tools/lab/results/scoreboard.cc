#include "tools/lab/results/scoreboard.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>
#include <utility>

#include "tools/lab/results/names.h"

namespace shunt::lab {
namespace {

constexpr size_t kWorstCasesListed = 3;

// Lists the selected solvers, and the versions that are compared with them.
std::vector<int> WithOtherVersions(const Results& results, std::span<const int> selected) {
  std::set<int> versions;
  for (const int solver : selected) {
    if (versions.contains(solver)) continue;
    for (const int version : results.VersionsLike(solver)) versions.insert(version);
  }
  versions.insert(selected.begin(), selected.end());
  return {versions.begin(), versions.end()};
}

// Each shortfall is a score and a place among the cases.
void ListWorstCases(std::vector<std::pair<double, int>> shortfalls, std::span<const int> cases,
                    Standing& standing) {
  const size_t listed = std::min(shortfalls.size(), kWorstCasesListed);
  std::ranges::partial_sort(shortfalls, shortfalls.begin() + static_cast<ptrdiff_t>(listed));
  for (size_t place = 0; place < shortfalls.size(); ++place) {
    if (place < listed) {
      standing.worst_cases.push_back(cases[shortfalls[place].second]);
    } else if (shortfalls[place].first == shortfalls[listed - 1].first) {
      ++standing.as_bad;
    }
  }
}

}  // namespace

Scoreboard::Scoreboard(const Results& results, Selection selection, const io::BestKnown& known)
    : results_(results),
      selection_(std::move(selection)),
      scales_(results.cases().size(), CaseScale(results)) {
  const std::vector<int> versions = WithOtherVersions(results, selection_.solvers);
  std::vector<CaseFacts> facts(scales_.size());
  std::erase_if(selection_.cases,
                [&](int puzzle) { return !Study(puzzle, versions, known, facts[puzzle]); });
  for (const int solver : selection_.solvers) {
    if (Standing standing = Tally(solver, facts); standing.runs > 0)
      standings_.push_back(std::move(standing));
  }
  std::vector<int> solvers(standings_.size());
  std::ranges::transform(standings_, solvers.begin(), &Standing::solver);
  for (size_t place = 0; std::string & label : LabelsOf(results, solvers))
    standings_[place++].label = std::move(label);
  Rank();
}

bool Scoreboard::HoldsBest(int solver, int puzzle) const {
  return std::ranges::any_of(RunsOf(solver, puzzle), [&](const io::Measurement* run) {
    return !run->failed() && scales_[puzzle].FigureOf(*run) == scales_[puzzle].best();
  });
}

// Returns whether any selected solver has run on the case.
bool Scoreboard::Study(int puzzle, std::span<const int> versions, const io::BestKnown& known,
                       CaseFacts& facts) {
  for (const int solver : versions) {
    for (const io::Measurement* run : RunsOf(solver, puzzle)) scales_[puzzle].Add(*run);
  }
  if (const auto record = known.find(results_.cases()[puzzle].fingerprint); record != known.end())
    scales_[puzzle].AddRecord(record->second.value);
  for (const int solver : versions) facts.holders += static_cast<int>(HoldsBest(solver, puzzle));
  bool has_runs = false;
  for (const int solver : selection_.solvers) {
    const Performance performance = PerformanceOf(solver, puzzle);
    if (performance.merit.count > 0) facts.merit.Add(performance.merit.mean());
    has_runs |= performance.score.count > 0;
  }
  return has_runs;
}

const Standing* Scoreboard::StandingOf(int solver) const {
  return places_.contains(solver) ? &standings_[places_.at(solver)] : nullptr;
}

const io::Measurement* Scoreboard::WorstRunOf(int solver, int puzzle) const {
  const Results::Runs runs = RunsOf(solver, puzzle);
  if (runs.empty()) return nullptr;
  return std::ranges::min(runs, {}, [&](const auto* run) { return scales_[puzzle].ScoreOf(*run); });
}

Standing Scoreboard::Tally(int solver, std::span<const CaseFacts> facts) const {
  Standing standing{solver};
  std::vector<double> seconds;
  std::vector<std::pair<double, int>> shortfalls;
  double cpu_seconds = 0;
  const double penalty = 2 * results_.solvers()[solver].time_limit;
  for (const int& puzzle : cases()) {
    const Results::Runs runs = RunsOf(solver, puzzle);
    if (runs.empty()) continue;
    const double weight = 1 / static_cast<double>(runs.size());
    Average value;
    for (const io::Measurement* run : runs) {
      seconds.push_back(run->seconds);
      cpu_seconds += run->cpu_seconds;
      standing.peak_mb = std::max<double>(standing.peak_mb, run->peak_mb);
      standing.par2.Add(run->failed() ? penalty : run->seconds, weight);
      if (run->value || objective().kind == io::Objective::Kind::kMaximise)
        value.Add(run->value.value_or(0));
      if (run->value) standing.value.Add(*run->value);
      standing.has_ratios &= run->value.value_or(1) > 0;
      if (run->failed()) {
        ++standing.failures;
        ++standing.causes[NameOf(run->cause)];
      } else {
        standing.log_seconds.Add(std::log(run->seconds + 1e-7));
      }
    }
    const auto [score, merit, success, success_score, success_merit] =
        PerformanceOf(solver, puzzle);
    ++standing.cases;
    standing.total += value.mean();
    standing.score.Add(score.mean());
    standing.success_score.Add(success_score.mean(), std::min(success.sum, 1.0));
    standing.advantage.Add(merit.mean() - facts[puzzle].merit.mean(), std::min(merit.count, 1.0));
    standing.optimal += static_cast<int>(std::ranges::any_of(runs, &io::Measurement::optimal));
    const bool has_best = HoldsBest(solver, puzzle);
    standing.bests += static_cast<int>(has_best);
    standing.unique_bests += static_cast<int>(has_best && facts[puzzle].holders == 1);
    if (success.sum > 0 && score.mean() < 1)
      shortfalls.emplace_back(score.mean(), &puzzle - cases().data());
  }
  standing.runs = static_cast<int>(seconds.size());
  standing.median_seconds = Quantile(seconds, 0.5);
  standing.tail_seconds = Quantile(seconds, 0.95);
  standing.cpu_share = cpu_seconds / (standing.runs * Mean(seconds) + 1e-9);
  ListWorstCases(std::move(shortfalls), cases(), standing);
  return standing;
}

void Scoreboard::Rank() {
  if (standings_.empty()) return;
  // A solver that was lucky on a few cases, as many of a sweep are, must not lead those tried on
  // all.
  const int most_cases = std::ranges::max(standings_, {}, &Standing::cases).cases;
  std::ranges::stable_sort(standings_, {}, [&](const Standing& standing) {
    const double failure_rate = static_cast<double>(standing.failures) / standing.runs;
    return std::tuple(standing.solver != selection_.winner, !standing.has_succeeded(),
                      2 * standing.cases < most_cases,
                      FailuresComeFirst(results_) ? failure_rate : 0,
                      -std::round(standing.advantage.mean() * 1e12), failure_rate, -standing.cases,
                      standing.log_seconds.mean());
  });
  // Means over different cases can mislead, so then the cases that each pair shares decide.
  if (!selection_.winner &&
      std::ranges::min(standings_, {}, &Standing::cases).cases < std::ssize(cases())) {
    std::vector<int> order(standings_.size());
    std::ranges::transform(standings_, order.begin(), &Standing::solver);
    const std::optional<int> leader = BestOf(results_, selection_, order);
    std::ranges::stable_sort(standings_, {},
                             [&](const Standing& row) { return row.solver != leader; });
  }
  // Any of the pairs might have been picked out, since the results chose the leader.
  const auto others = static_cast<double>(standings_.size() - 1);
  for (Standing& standing : standings_) {
    places_[standing.solver] = &standing - standings_.data();
    if (&standing != &standings_.front()) {
      standing.against_leader =
          Compare(standing.solver, standings_.front().solver, kRisk / (others * (others + 1) / 2));
    }
    if (selection_.baseline && standing.solver != *selection_.baseline) {
      standing.against_baseline =
          Compare(standing.solver, *selection_.baseline, kRisk / std::max(others, 1.0));
    }
  }
}

}  // namespace shunt::lab
