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

// Lists the versions that are compared with those selected, but are not selected themselves.
std::vector<int> OtherVersions(const Results& results, std::span<const int> selected) {
  std::set<int> versions;
  for (const int solver : selected) {
    if (versions.contains(solver)) continue;
    for (const int version : results.VersionsLike(solver)) versions.insert(version);
  }
  for (const int solver : selected) versions.erase(solver);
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
    : results_(results), selection_(std::move(selection)), facts_(results.cases().size()) {
  if (selection_.by_time) times_.resize(facts_.size(), CaseScale({}, Criterion::kTime));
  const std::vector<int> others = OtherVersions(results, selection_.solvers);
  std::erase_if(selection_.cases, [&](int puzzle) { return !Study(puzzle, others, known); });
  for (const int solver : selection_.solvers) {
    if (Standing standing = Tally(solver); standing.runs > 0)
      standings_.push_back(std::move(standing));
  }
  std::vector<int> solvers(standings_.size());
  std::ranges::transform(standings_, solvers.begin(), &Standing::solver);
  for (size_t place = 0; std::string & label : LabelsOf(results, solvers))
    standings_[place++].label = std::move(label);
  Rank();
}

// Returns whether any solver has run on it.
bool Scoreboard::Study(int puzzle, std::span<const int> other_versions,
                       const io::BestKnown& known) {
  CaseFacts& facts = facts_[puzzle];
  facts.values = CaseScale(objective());
  std::vector<int> solvers;
  for (const int solver : selection_.solvers) {
    const Results::Runs runs = RunsOf(solver, puzzle);
    if (!runs.empty()) solvers.push_back(solver);
    for (const io::Measurement* run : runs) {
      facts.values.Add(*run);
      if (selection_.by_time) times_[puzzle].Add(*run);
    }
  }
  for (const int version : other_versions) {
    for (const io::Measurement* run : RunsOf(version, puzzle)) facts.values.Add(*run);
  }
  if (const auto record = known.find(results_.cases()[puzzle].fingerprint); record != known.end())
    facts.values.AddRecord(record->second.value);
  const auto holds_best = [&](int solver) {
    return std::ranges::any_of(RunsOf(solver, puzzle), [&](const io::Measurement* run) {
      return run->value && run->value == best(puzzle);
    });
  };
  facts.holders = static_cast<int>(std::ranges::count_if(solvers, holds_best) +
                                   std::ranges::count_if(other_versions, holds_best));
  for (const int solver : solvers)
    facts.usual_score += ScoreOf(solver, puzzle).value_or(0) / static_cast<double>(solvers.size());
  return !solvers.empty();
}

const Standing* Scoreboard::StandingOf(int solver) const {
  return places_.contains(solver) ? &standings_[places_.at(solver)] : nullptr;
}

std::optional<double> Scoreboard::ScoreOf(int solver, int puzzle) const {
  const Results::Runs runs = RunsOf(solver, puzzle);
  return runs.empty() ? std::nullopt : std::optional(ScaleOf(puzzle).MeanScoreOf(runs));
}

const io::Measurement* Scoreboard::WorstRunOf(int solver, int puzzle) const {
  const Results::Runs runs = RunsOf(solver, puzzle);
  if (runs.empty()) return nullptr;
  return std::ranges::min(runs, {},
                          [&](const io::Measurement* run) { return ScoreOf(*run, puzzle); });
}

Standing Scoreboard::Tally(int solver) const {
  Standing standing{solver};
  std::vector<double> values;
  std::vector<double> seconds;
  std::vector<std::pair<double, int>> shortfalls;
  double cpu_seconds = 0;
  for (const int& puzzle : cases()) {
    const Results::Runs runs = RunsOf(solver, puzzle);
    if (runs.empty()) continue;
    const size_t values_before = values.size();
    bool proved = false;
    bool has_best = false;
    for (const io::Measurement* run : runs) {
      seconds.push_back(run->seconds);
      cpu_seconds += run->cpu_seconds;
      standing.peak_mb = std::max<double>(standing.peak_mb, run->peak_mb);
      proved |= run->optimal;
      if (run->value) {
        values.push_back(*run->value);
        standing.mean_log_seconds += std::log(run->seconds + 1e-7);
        has_best |= run->value == best(puzzle);
      } else {
        ++standing.causes[NameOf(run->cause)];
      }
    }
    const double score = ScoreOf(solver, puzzle).value_or(0);
    ++standing.cases;
    standing.score += score;
    standing.advantage += score - facts_[puzzle].usual_score;
    standing.optimal += static_cast<int>(proved);
    standing.bests += static_cast<int>(has_best);
    standing.unique_bests += static_cast<int>(has_best && facts_[puzzle].holders == 1);
    if (values.size() > values_before && score < 1)
      shortfalls.emplace_back(score, &puzzle - cases().data());
  }
  standing.runs = static_cast<int>(seconds.size());
  if (standing.runs == 0) return standing;
  standing.failures = standing.runs - static_cast<int>(values.size());
  standing.score /= standing.cases;
  standing.advantage /= standing.cases;
  if (!values.empty()) {
    standing.mean_value = Mean(values);
    standing.least_value = std::ranges::min(values);
    standing.mean_log_seconds /= static_cast<double>(values.size());
  }
  standing.median_seconds = Quantile(seconds, 0.5);
  standing.tail_seconds = Quantile(seconds, 0.95);
  standing.cpu_share = cpu_seconds / (standing.runs * Mean(seconds) + 1e-9);
  ListWorstCases(std::move(shortfalls), cases(), standing);
  return standing;
}

void Scoreboard::Rank() {
  if (standings_.empty()) return;
  // One that was lucky on a few cases, as a sweep has many, must not lead those tried on all.
  const int most_cases = std::ranges::max(standings_, {}, &Standing::cases).cases;
  std::ranges::stable_sort(standings_, {}, [&](const Standing& standing) {
    return std::tuple(standing.solver != selection_.winner, !standing.mean_value,
                      2 * standing.cases < most_cases, -std::round(standing.advantage * 1e12),
                      static_cast<double>(standing.failures) / standing.runs, -standing.cases,
                      standing.mean_log_seconds);
  });
  // Means over different cases can mislead, so then the cases that each pair shares decide.
  if (!selection_.winner &&
      std::ranges::min(standings_, {}, &Standing::cases).cases < std::ssize(cases())) {
    std::vector<int> order(standings_.size());
    std::ranges::transform(standings_, order.begin(), &Standing::solver);
    const std::optional<int> leader = HeadToHead(results_, selection_).BestOf(order);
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

std::string Scoreboard::VerdictOf(const Standing& standing) const {
  const std::optional<Comparison>& comparison = ComparisonOf(standing);
  if (!standing.mean_value && (!comparison || comparison->same_values)) return "every run failed";
  if (comparison) return comparison->Verdict(objective());
  return selection_.baseline ? "baseline" : "leader";
}

Comparison Scoreboard::Compare(int solver, int other, double risk) const {
  return Comparison::Of(
      results_, selection_, solver, other, risk,
      [this](int puzzle, const auto&... /*runs*/) -> const CaseScale& { return ScaleOf(puzzle); });
}

io::BestKnown Scoreboard::Records(const io::BestKnown& known) const {
  io::BestKnown records;
  for (const int puzzle : cases()) {
    const io::CaseRecord& input = results_.cases()[puzzle];
    const auto old = known.find(input.fingerprint);
    if (old != known.end() && old->second.value == best(puzzle) && old->second.answer) continue;
    for (const Standing& standing : standings_) {
      for (const io::Measurement* run : RunsOf(standing.solver, puzzle)) {
        if (!run->value || run->value != best(puzzle) || records.contains(input.fingerprint))
          continue;
        io::Record& record = records[input.fingerprint] = {*run->value, input.name, standing.label};
        if (absl::StatusOr<io::Outputs> outputs = run->kept.Read(); outputs.ok())
          record.answer = std::move(outputs->answer);
      }
    }
  }
  return records;
}

}  // namespace shunt::lab
