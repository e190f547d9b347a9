#include "tools/lab/scoreboard.h"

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

double LogSeconds(const io::Measurement& run) { return std::log(run.seconds + 1e-7); }

// The limits and the build in which a solver differs from its namesake.
void AddDifferences(const Results::Solver& solver, const Results::Solver& other,
                    io::TextFields& differences) {
  if (solver.build != other.build) differences["build"] = solver.build.substr(0, 6);
  for (const auto& [name, value] : solver.limits) {
    if (!other.limits.contains(name) || other.limits.at(name) != value) differences[name] = value;
  }
}

}  // namespace

double ScoreOf(const io::Measurement& run, std::optional<int> best) {
  if (!run.moves || !best) return 0;
  return *run.moves <= *best ? 1 : 1.0 * *best / *run.moves;
}

int Duel::Sign() const {
  if (!same_moves) return score.sign;
  return std::abs(log_time.mean) - log_time.half_width.value_or(0) > std::log(kLeastTimeRatio)
             ? -log_time.sign
             : 0;
}

std::string Duel::Verdict() const {
  if (score.count < 2) return "too few cases to tell";
  if (Sign() == 0) return same_moves ? "same moves" : "no clear difference";
  if (!same_moves) return Sign() > 0 ? "better" : "worse";
  return absl::StrFormat("same moves, %.1fx %s", std::exp(std::abs(log_time.mean)),
                         Sign() > 0 ? "faster" : "slower");
}

Scoreboard::Scoreboard(const Results& results, const Selection& selection,
                       const io::BestKnown& known)
    : results_(results), bests_(results.cases().size()) {
  FindBests(selection, known);
  for (const int solver : selection.solvers) {
    if (Standing standing = Tally(solver); standing.runs > 0)
      standings_.push_back(std::move(standing));
  }
  Label();
  Rank();
}

void Scoreboard::FindBests(const Selection& selection, const io::BestKnown& known) {
  for (const int puzzle : selection.cases) {
    Best& best = bests_[puzzle];
    const auto record = known.find(results_.cases()[puzzle].fingerprint);
    if (record != known.end()) best.moves = record->second.moves;
    bool was_run = false;
    for (const int solver : selection.solvers) {
      const io::Measurement* run = results_.Find(solver, puzzle);
      was_run |= run != nullptr;
      if (run == nullptr || !run->moves) continue;
      if (!best.moves || run->moves < best.moves) best = {run->moves, 0};
      if (run->moves == best.moves) ++best.holders;
    }
    if (was_run) cases_.push_back(puzzle);
  }
}

Standing Scoreboard::Tally(int solver) const {
  Standing standing{solver};
  std::vector<double> moves;
  std::vector<double> seconds;
  std::vector<std::pair<double, int>> shortfalls;
  double cpu_seconds = 0;
  for (const int puzzle : cases_) {
    const io::Measurement* run = results_.Find(solver, puzzle);
    if (run == nullptr) continue;
    const double score = ScoreOf(*run, best(puzzle));
    standing.score += score;
    standing.mean_log_seconds += LogSeconds(*run);
    standing.optimal += run->optimal ? 1 : 0;
    standing.bests += score == 1 ? 1 : 0;
    standing.unique_bests += score == 1 && bests_[puzzle].holders == 1 ? 1 : 0;
    seconds.push_back(run->seconds);
    cpu_seconds += run->cpu_seconds;
    if (!run->moves) ++standing.causes[run->cause];
    if (run->moves) moves.push_back(*run->moves);
    if (run->moves && score < 1) shortfalls.emplace_back(score, puzzle);
  }
  standing.runs = static_cast<int>(seconds.size());
  if (standing.runs == 0) return standing;
  standing.failures = standing.runs - static_cast<int>(moves.size());
  standing.score /= standing.runs;
  standing.mean_log_seconds /= standing.runs;
  if (!moves.empty()) standing.mean_moves = Mean(moves);
  standing.median_seconds = Quantile(seconds, 0.5);
  standing.tail_seconds = Quantile(seconds, 0.95);
  standing.cpu_share = cpu_seconds / (standing.runs * Mean(seconds) + 1e-9);
  const auto listed =
      shortfalls.begin() + static_cast<ptrdiff_t>(std::min(shortfalls.size(), kWorstCasesListed));
  std::ranges::partial_sort(shortfalls, listed);
  for (auto worst = shortfalls.begin(); worst != listed; ++worst)
    standing.worst_cases.push_back(worst->second);
  return standing;
}

void Scoreboard::Label() {
  std::multimap<std::string, int> namesakes;
  for (const Standing& standing : standings_)
    namesakes.emplace(results_.solvers()[standing.solver].identity, standing.solver);
  for (Standing& standing : standings_) {
    const Results::Solver& solver = results_.solvers()[standing.solver];
    io::TextFields differences;
    for (auto [other, end] = namesakes.equal_range(solver.identity); other != end; ++other) {
      AddDifferences(solver, results_.solvers()[other->second], differences);
    }
    standing.label = solver.spec;
    for (const auto& [name, value] : differences)
      absl::StrAppend(&standing.label, " [", name, " ", value, "]");
  }
}

void Scoreboard::Rank() {
  if (standings_.empty()) return;
  // One that was lucky on a few cases, as a sweep has many, must not lead those tried on all.
  const int most_runs = std::ranges::max(standings_, {}, &Standing::runs).runs;
  std::ranges::stable_sort(standings_, {}, [most_runs](const Standing& standing) {
    return std::tuple(2 * standing.runs < most_runs, -std::round(standing.score * 1e12),
                      standing.mean_log_seconds);
  });
  // Any of the pairs might have been picked out, since the results chose the leader.
  const double pairs = 0.5 * static_cast<double>(standings_.size() * (standings_.size() - 1));
  for (Standing& standing : std::span(standings_).subspan(1)) {
    standing.against_leader = Compare(standing.solver, standings_.front().solver, kRisk / pairs);
  }
}

Duel Scoreboard::Compare(int solver, int other, double risk) const {
  Duel duel;
  std::vector<double> scores;
  std::vector<double> log_times;
  for (const int puzzle : cases_) {
    const io::Measurement* own = results_.Find(solver, puzzle);
    const io::Measurement* theirs = own == nullptr ? nullptr : results_.Find(other, puzzle);
    if (theirs == nullptr) continue;
    scores.push_back(ScoreOf(*own, best(puzzle)) - ScoreOf(*theirs, best(puzzle)));
    if (own->moves) log_times.push_back(LogSeconds(*own) - LogSeconds(*theirs));
    duel.same_moves &= own->moves == theirs->moves;
  }
  duel.score = PairedInterval(scores, risk);
  duel.log_time = PairedInterval(log_times, risk);
  return duel;
}

io::BestKnown Scoreboard::Records() const {
  io::BestKnown records;
  for (const int puzzle : cases_) {
    for (const Standing& standing : standings_) {
      const io::Measurement* run = results_.Find(standing.solver, puzzle);
      if (run == nullptr || !run->moves || run->moves != best(puzzle)) continue;
      const io::CaseRecord& record = results_.cases()[puzzle];
      records.try_emplace(record.fingerprint, io::Record{*run->moves, record.name, standing.label});
    }
  }
  return records;
}

}  // namespace shunt::lab
