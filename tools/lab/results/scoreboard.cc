#include "tools/lab/results/scoreboard.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "absl/strings/str_format.h"
#include "tools/lab/results/names.h"

namespace shunt::lab {
namespace {

constexpr size_t kWorstCasesListed = 3;
// Machines drift by this much, however many cases are timed.
constexpr double kLeastTimeRatio = 1.1;

double MeanLogSeconds(const Results::Runs& runs) {
  double sum = 0;
  for (const io::Measurement* run : runs) sum += std::log(run->seconds + 1e-7);
  return sum / static_cast<double>(runs.size());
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

int Comparison::Sign() const {
  if (!same_values) return score.sign;
  return std::abs(log_time.mean) - log_time.half_width.value_or(0) > std::log(kLeastTimeRatio)
             ? -log_time.sign
             : 0;
}

std::string Comparison::Verdict(const io::Objective& objective) const {
  if (score.too_few) return "too few cases to tell";
  const std::string same = objective.counts_moves() ? "same moves" : "same values";
  if (Sign() == 0) return same_values ? same : "no clear difference";
  if (!same_values) return Sign() > 0 ? "better" : "worse";
  return absl::StrFormat("%s, %.1fx %s", same, std::exp(std::abs(log_time.mean)),
                         Sign() > 0 ? "faster" : "slower");
}

Scoreboard::Scoreboard(const Results& results, Selection selection, const io::BestKnown& known)
    : results_(results), selection_(std::move(selection)), facts_(results.cases().size()) {
  std::erase_if(selection_.cases, [&](int puzzle) { return !Study(puzzle, known); });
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
bool Scoreboard::Study(int puzzle, const io::BestKnown& known) {
  CaseFacts& facts = facts_[puzzle];
  facts.values = CaseScale(objective());
  std::vector<int> solvers;
  for (const int solver : selection_.solvers) {
    const Results::Runs runs = RunsOf(solver, puzzle);
    if (!runs.empty()) solvers.push_back(solver);
    for (const io::Measurement* run : runs) {
      facts.values.Add(*run);
      if (selection_.by_time) facts.times.Add(*run);
    }
  }
  if (const auto record = known.find(results_.cases()[puzzle].fingerprint); record != known.end())
    facts.values.AddRecord(record->second.value);
  for (const int solver : solvers) {
    const auto is_best = [&](const io::Measurement* run) {
      return run->value && run->value == best(puzzle);
    };
    facts.holders += std::ranges::any_of(RunsOf(solver, puzzle), is_best) ? 1 : 0;
    facts.usual_score += ScoreOf(solver, puzzle).value_or(0) / static_cast<double>(solvers.size());
  }
  return !solvers.empty();
}

const Standing* Scoreboard::StandingOf(int solver) const {
  return places_.contains(solver) ? &standings_[places_.at(solver)] : nullptr;
}

std::optional<double> Scoreboard::ScoreOf(int solver, int puzzle) const {
  const Results::Runs runs = RunsOf(solver, puzzle);
  if (runs.empty()) return std::nullopt;
  double sum = 0;
  for (const io::Measurement* run : runs) sum += ScoreOf(*run, puzzle);
  return sum / static_cast<double>(runs.size());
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
        ++standing.causes[run->cause];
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
    // Of two versions that tie, the one that has run more cases leads.
    const int evidence = results_.solvers()[standing.solver].version > 0 ? standing.cases : 0;
    return std::tuple(standing.solver != selection_.winner, !standing.mean_value,
                      2 * standing.cases < most_cases, -std::round(standing.advantage * 1e12),
                      static_cast<double>(standing.failures) / standing.runs, -evidence,
                      standing.mean_log_seconds);
  });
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
  Comparison comparison;
  std::vector<double> scores;
  std::vector<double> log_times;
  for (const int puzzle : cases()) {
    const Results::Runs own = RunsOf(solver, puzzle);
    const Results::Runs theirs = own.empty() ? own : RunsOf(other, puzzle);
    if (theirs.empty()) continue;
    scores.push_back(ScoreOf(solver, puzzle).value_or(0) - ScoreOf(other, puzzle).value_or(0));
    if (own.front()->value) log_times.push_back(MeanLogSeconds(own) - MeanLogSeconds(theirs));
    comparison.same_values &=
        scores.back() == 0 &&
        std::ranges::equal(own, theirs, {}, &io::Measurement::value, &io::Measurement::value);
  }
  const bool sequential =
      results_.solvers()[solver].stopped_early || results_.solvers()[other].stopped_early;
  const auto interval = sequential ? SequentialInterval : PairedInterval;
  comparison.score = interval(scores, risk);
  comparison.log_time = interval(log_times, risk);
  return comparison;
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
