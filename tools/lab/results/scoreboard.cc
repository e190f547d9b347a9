#include "tools/lab/results/scoreboard.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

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

// The limits and the build in which a solver differs from its namesake.
void AddDifferences(const Results::Solver& solver, const Results::Solver& other,
                    io::TextFields& differences) {
  if (solver.identity != other.identity) {
    differences["spec"] = solver.spec;
  } else if (solver.build != other.build) {
    differences["build"] = solver.build.substr(0, 6);
  }
  for (const auto& [name, value] : solver.limits) {
    if (!other.limits.contains(name) || other.limits.at(name) != value) differences[name] = value;
  }
}

void ListWorstCases(std::vector<std::pair<double, int>> shortfalls, Standing& standing) {
  const size_t listed = std::min(shortfalls.size(), kWorstCasesListed);
  std::ranges::partial_sort(shortfalls, shortfalls.begin() + static_cast<ptrdiff_t>(listed));
  for (size_t place = 0; place < shortfalls.size(); ++place) {
    if (place < listed) {
      standing.worst_cases.push_back(shortfalls[place].second);
    } else if (shortfalls[place].first == shortfalls[listed - 1].first) {
      ++standing.as_bad;
    }
  }
}

}  // namespace

int Duel::Sign() const {
  if (!same_values) return score.sign;
  return std::abs(log_time.mean) - log_time.half_width.value_or(0) > std::log(kLeastTimeRatio)
             ? -log_time.sign
             : 0;
}

std::string Duel::Verdict(const io::Objective& objective) const {
  if (!score.half_width) return "too few cases to tell";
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
  Label();
  Rank();
}

// Returns whether any solver has run on it.
bool Scoreboard::Study(int puzzle, const io::BestKnown& known) {
  CaseFacts& facts = facts_[puzzle];
  std::vector<double> values;
  std::vector<int> solvers;
  for (const int solver : selection_.solvers) {
    const Results::Runs runs = RunsOf(solver, puzzle);
    if (!runs.empty()) solvers.push_back(solver);
    facts.entries += static_cast<int>(runs.size());
    for (const io::Measurement* run : runs) {
      if (run->value) values.push_back(*run->value);
    }
  }
  std::ranges::sort(values, [this](double a, double b) { return objective().Better(a, b); });
  const auto record = known.find(results_.cases()[puzzle].fingerprint);
  if (record != known.end() &&
      (values.empty() || objective().Better(record->second.value, values.front()))) {
    values.insert(values.begin(), record->second.value);
    ++facts.entries;
  }
  if (!values.empty()) facts.best = values.front();
  if (objective().by_rank) facts.values = std::move(values);
  for (const int solver : solvers) {
    const auto is_best = [&](const io::Measurement* run) {
      return run->value && run->value == facts.best;
    };
    facts.holders += std::ranges::any_of(RunsOf(solver, puzzle), is_best) ? 1 : 0;
    facts.usual_score += ScoreOf(solver, puzzle).value_or(0) / static_cast<double>(solvers.size());
  }
  return !solvers.empty();
}

double Scoreboard::ScoreOf(const io::Measurement& run, int puzzle) const {
  const CaseFacts& facts = facts_[puzzle];
  if (!run.value || !facts.best) return 0;
  if (*run.value == *facts.best) return 1;
  if (!objective().by_rank)
    return std::max(std::min(*run.value, *facts.best) / std::max(*run.value, *facts.best), 0.0);
  const auto better =
      std::ranges::partition_point(
          facts.values, [&](double value) { return objective().Better(value, *run.value); }) -
      facts.values.begin();
  return 1 - static_cast<double>(better) / facts.entries;
}

std::optional<double> Scoreboard::ScoreOf(int solver, int puzzle) const {
  const Results::Runs runs = RunsOf(solver, puzzle);
  if (runs.empty()) return std::nullopt;
  double sum = 0;
  for (const io::Measurement* run : runs) sum += ScoreOf(*run, puzzle);
  return sum / static_cast<double>(runs.size());
}

std::optional<double> Scoreboard::MeanValue(int solver, int puzzle) const {
  std::vector<double> values;
  for (const io::Measurement* run : RunsOf(solver, puzzle)) {
    if (run->value) values.push_back(*run->value);
  }
  return values.empty() ? std::nullopt : std::optional(Mean(values));
}

Standing Scoreboard::Tally(int solver) const {
  Standing standing{solver};
  std::vector<double> values;
  std::vector<double> seconds;
  std::vector<std::pair<double, int>> shortfalls;
  double cpu_seconds = 0;
  for (const int puzzle : cases()) {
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
        has_best |= run->value == best(puzzle);
      } else {
        ++standing.causes[run->cause];
      }
    }
    const double score = ScoreOf(solver, puzzle).value_or(0);
    ++standing.cases;
    standing.score += score;
    standing.advantage += score - facts_[puzzle].usual_score;
    standing.mean_log_seconds += MeanLogSeconds(runs);
    standing.optimal += static_cast<int>(proved);
    standing.bests += static_cast<int>(has_best);
    standing.unique_bests += static_cast<int>(has_best && facts_[puzzle].holders == 1);
    if (values.size() > values_before && score < 1) shortfalls.emplace_back(score, puzzle);
  }
  standing.runs = static_cast<int>(seconds.size());
  if (standing.runs == 0) return standing;
  standing.failures = standing.runs - static_cast<int>(values.size());
  standing.score /= standing.cases;
  standing.advantage /= standing.cases;
  standing.mean_log_seconds /= standing.cases;
  if (!values.empty()) standing.mean_value = Mean(values);
  standing.median_seconds = Quantile(seconds, 0.5);
  standing.tail_seconds = Quantile(seconds, 0.95);
  standing.cpu_share = cpu_seconds / (standing.runs * Mean(seconds) + 1e-9);
  ListWorstCases(std::move(shortfalls), standing);
  return standing;
}

void Scoreboard::Label() {
  const auto key = [](const Results::Solver& solver) {
    return solver.name.empty() ? solver.identity : solver.name;
  };
  std::multimap<std::string, int> namesakes;
  for (const Standing& standing : standings_)
    namesakes.emplace(key(results_.solvers()[standing.solver]), standing.solver);
  for (Standing& standing : standings_) {
    const Results::Solver& solver = results_.solvers()[standing.solver];
    io::TextFields differences;
    for (auto [other, end] = namesakes.equal_range(key(solver)); other != end; ++other) {
      AddDifferences(solver, results_.solvers()[other->second], differences);
    }
    standing.label = solver.name.empty() ? solver.spec : solver.name;
    for (const auto& [name, value] : differences)
      absl::StrAppend(&standing.label, " [", name, " ", value, "]");
  }
}

void Scoreboard::Rank() {
  if (standings_.empty()) return;
  // One that was lucky on a few cases, as a sweep has many, must not lead those tried on all.
  const int most_cases = std::ranges::max(standings_, {}, &Standing::cases).cases;
  std::ranges::stable_sort(standings_, {}, [&](const Standing& standing) {
    return std::tuple(standing.solver != selection_.winner, !standing.mean_value,
                      2 * standing.cases < most_cases, -std::round(standing.advantage * 1e12),
                      standing.mean_log_seconds);
  });
  // Any of the pairs might have been picked out, since the results chose the leader.
  const auto others = static_cast<double>(standings_.size() - 1);
  for (Standing& standing : standings_) {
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
  const std::optional<Duel>& duel = DuelOf(standing);
  if (!standing.mean_value && (!duel || duel->same_values)) return "every run failed";
  if (duel) return duel->Verdict(objective());
  return selection_.baseline ? "baseline" : "leader";
}

Duel Scoreboard::Compare(int solver, int other, double risk) const {
  Duel duel;
  std::vector<double> scores;
  std::vector<double> log_times;
  for (const int puzzle : cases()) {
    const Results::Runs own = RunsOf(solver, puzzle);
    const Results::Runs theirs = own.empty() ? own : RunsOf(other, puzzle);
    if (theirs.empty()) continue;
    scores.push_back(ScoreOf(solver, puzzle).value_or(0) - ScoreOf(other, puzzle).value_or(0));
    if (own.front()->value) log_times.push_back(MeanLogSeconds(own) - MeanLogSeconds(theirs));
    duel.same_values &=
        scores.back() == 0 &&
        std::ranges::equal(own, theirs, {}, &io::Measurement::value, &io::Measurement::value);
  }
  const auto interval = selection_.sequential ? SequentialInterval : PairedInterval;
  duel.score = interval(scores, risk);
  duel.log_time = interval(log_times, risk);
  return duel;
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
