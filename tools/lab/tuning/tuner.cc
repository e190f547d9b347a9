#include "tools/lab/tuning/tuner.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "tools/lab/results/scoreboard.h"
#include "tools/lab/tuning/proposer.h"
#include "tools/lab/tuning/trials.h"

namespace shunt::lab {
namespace {

// These shares of the budget are kept for the check and for the final.
constexpr double kCheckShare = 0.2;
constexpr double kFinalShare = 0.1;

constexpr size_t kSurvivors = 2;
constexpr size_t kFinalists = 3;
constexpr size_t kRandomCases = 6;
constexpr int kFewestForVerdict = 7;  // Cases, if one side fails on them.
constexpr int kStart = 0;             // The first candidate of a search in rounds.

class Tuner {
 public:
  Tuner(Runner& runner, std::span<const int> cases, const SweepDesign& design)
      : runner_(runner),
        design_(design),
        space_(design.space),
        options_(design.options),
        trials_(runner, space_),
        proposer_(space_, trials_, runner.request().limits.seed) {
    // Cases are split by their place, so that more seeds leave the earlier cases on their sides.
    for (size_t place = 0; place < cases.size(); ++place)
      (place % 3 == 1 ? unseen_ : training_).push_back(cases[place]);
  }

  absl::Status Run(Findings& findings) {
    SHUNT_ASSIGN_OR_RETURN(const Solver defaults, design_.starts_from_baseline
                                                      ? space_.SolverAt(space_.Start())
                                                      : space_.Defaults());
    findings = {
        {.method = kMethodNames[static_cast<size_t>(options_.method.value_or(Method::kGrid))],
         .defaults =
             design_.baseline ? runner_.results().solvers()[*design_.baseline].spec : defaults.spec,
         .has_baseline = design_.has_baseline,
         .measure = runner_.results().measure(),
         .swept = space_.Swept()}};
    findings.search = findings.check = {.repeats = repeats()};
    absl::Status stopped = options_.method == Method::kGrid
                               ? SearchGrid(design_.starts_from_baseline)
                               : SearchInRounds();
    std::vector<int> ranked = Ranked();
    if (!ranked.empty() && HasSucceeded(ranked.front())) {
      int winner = ranked.front();
      if (stopped.ok()) stopped = RunFinal(winner);
      if (stopped.ok()) stopped = Check(defaults, winner, findings.check);
      std::ranges::stable_sort(ranked, {}, [winner](int candidate) { return candidate != winner; });
      findings.best = trials_.candidates()[winner].spec;
      findings.at_range_end = space_.ValuesAtEnds(trials_.candidates()[winner].point);
      findings.search.winner = trials_.candidates()[winner].solver;
    }
    for (const int candidate : ranked)
      findings.search.solvers.push_back(trials_.candidates()[candidate].solver);
    findings.search.cases = training_;
    findings.finished = stopped.ok();
    findings.runs = (trials_.runs() + runs_of_check_) * repeats();
    return stopped;
  }

 private:
  [[nodiscard]] int repeats() const { return runner_.request().repeats; }

  [[nodiscard]] bool HasSucceeded(int candidate) const {
    return trials_.candidates()[candidate].successes > 0;
  }

  [[nodiscard]] bool IsAsGood(int candidate, int other) const {
    return HasSucceeded(candidate) && trials_.Compare(candidate, other).mean <= 0;
  }

  // Gives the budget in runs, as Trials counts them. A budget of time is converted at the mean time
  // of the runs so far.
  [[nodiscard]] double TotalRuns() const {
    const int allowed = options_.runs.value_or(std::numeric_limits<int>::max()) / repeats();
    double runs = allowed;
    if (options_.seconds) {
      const double each =
          trials_.runs() > 0
              ? trials_.seconds() / trials_.runs()
              : runner_.request().limits.seconds.value_or(games::kDefaultSeconds) * repeats();
      runs = std::min(runs, *options_.seconds / each);
    }
    return runs;
  }

  [[nodiscard]] int CheckCases() const {
    return static_cast<int>(
        std::clamp<double>(kCheckShare * TotalRuns() / 2, 1, std::ssize(unseen_)));
  }

  [[nodiscard]] int RunsLeft(double share_kept) const {
    return static_cast<int>((1 - share_kept) * TotalRuns()) - 2 * CheckCases() - trials_.runs();
  }

  // Training cases, going round again from the first when they run out.
  [[nodiscard]] std::vector<int> Block(size_t first, size_t count) const {
    std::vector<int> cases(std::min(count, training_.size()));
    for (int& puzzle : cases) puzzle = training_[first++ % training_.size()];
    return cases;
  }

  absl::Status SearchGrid(bool with_start) {
    SHUNT_ASSIGN_OR_RETURN(std::vector<Point> grid, space_.Grid());
    if (with_start) grid.insert(grid.begin(), space_.Start());
    for (const Point& point : grid) SHUNT_RETURN_IF_ERROR(trials_.Add(point).status());
    std::vector<int> all(trials_.candidates().size());
    std::iota(all.begin(), all.end(), 0);
    if (options_.runs && *options_.runs / repeats() - 2 * CheckCases() < std::ssize(all)) {
      return absl::InvalidArgumentError(
          absl::StrCat("--runs is too few for a grid of ", all.size(), " and a check"));
    }
    // Only running a case shows how many a budget of time allows.
    if (options_.seconds) SHUNT_RETURN_IF_ERROR(trials_.Run(all, Block(0, 1)));
    return trials_.Run(
        all, Block(0, std::max<int>((RunsLeft(0) + trials_.runs()) / std::ssize(all), 1)));
  }

  // Each round, the survivors and some newcomers run on a few cases, of which one is new. Rounds
  // that shared no cases could be compared only through their survivors, whose luck would mislead.
  // Nothing here depends on the budget but where it stops, so a larger budget goes on from a
  // smaller one's runs.
  absl::Status SearchInRounds() {
    const bool guided = options_.method == Method::kGuided;
    std::vector<int> field;
    for (size_t round = 0, idle_rounds = 0; idle_rounds < training_.size(); ++round) {
      const std::vector<int> cases = guided ? Block(round, 2 + round / 8) : Block(0, kRandomCases);
      // Rounds grow slowly in both cases and newcomers, as the differences left grow finer.
      const int affordable = (RunsLeft(kFinalShare) - trials_.RunsNeeded(field, cases)) /
                             static_cast<int>(cases.size());
      if (affordable <= 0 && round > 0) break;
      const int newcomers = options_.batch * (round == 0 ? 2 : 1) + static_cast<int>(round / 4);
      SHUNT_RETURN_IF_ERROR(AddNewcomers(std::clamp(affordable, 1, newcomers), field));
      idle_rounds = trials_.RunsNeeded(field, cases) == 0 ? idle_rounds + 1 : 0;
      SHUNT_RETURN_IF_ERROR(trials_.Run(field, cases));
      field = guided ? Unbeaten(Ranked(), kSurvivors) : std::vector<int>();
    }
    return absl::OkStatus();
  }

  absl::Status AddNewcomers(int count, std::vector<int>& field) {
    while (count-- > 0) {
      const std::optional<Point> point =
          trials_.candidates().empty() ? space_.Start() : proposer_.Propose();
      if (!point) break;
      SHUNT_ASSIGN_OR_RETURN(const int candidate, trials_.Add(*point));
      if (std::ranges::count(field, candidate) == 0) field.push_back(candidate);
    }
    return absl::OkStatus();
  }

  // The candidates that have run, best first. The model, if there is one, pools their evidence.
  // Those that have only ever failed come last.
  std::vector<int> Ranked() {
    std::vector<int> ranked = RankedByLoss();
    std::stable_partition(ranked.begin(), ranked.end(),
                          [this](int candidate) { return HasSucceeded(candidate); });
    return ranked;
  }

  std::vector<int> RankedByLoss() {
    std::vector<double> losses = trials_.FairLosses();
    std::vector<int> ranked;
    for (int index = 0; index < std::ssize(losses); ++index) {
      if (!trials_.candidates()[index].runs.empty()) ranked.push_back(index);
    }
    std::ranges::stable_sort(ranked, {}, [&](int index) { return losses[index]; });
    if (options_.method != Method::kGuided || ranked.empty()) return ranked;
    luckiest_ = ranked.front();
    return proposer_.Learn(std::move(ranked), losses);
  }

  // Picks the first few candidates that are not clearly worse than any of the leaders.
  [[nodiscard]] std::vector<int> Unbeaten(std::span<const int> ranked, size_t count) const {
    const std::span leaders = ranked.first(std::min(ranked.size(), 3 * count));
    std::vector<int> unbeaten;
    for (const int candidate : leaders) {
      const auto beats = [&](int other) { return trials_.Compare(candidate, other).sign > 0; };
      if (unbeaten.size() < count && HasSucceeded(candidate) &&
          std::ranges::none_of(leaders, beats))
        unbeaten.push_back(candidate);
    }
    return unbeaten.empty() ? std::vector{ranked.front()} : unbeaten;
  }

  // Picks the best by the model, then the defaults and the best by its own runs, unless they have
  // lost.
  std::vector<int> Finalists(int leader) {
    std::vector<int> finalists = Unbeaten(Ranked(), kSurvivors);
    for (const int candidate : {luckiest_.value_or(leader), kStart}) {
      if (std::ranges::count(finalists, candidate) == 0 && HasSucceeded(candidate) &&
          trials_.Compare(candidate, leader).sign <= 0) {
        finalists.insert(finalists.begin() + 1, candidate);
      }
    }
    finalists.resize(std::min(finalists.size(), kFinalists));
    return finalists;
  }

  // Every case that any finalist has run, and more if the budget allows. Finalists that it cannot
  // bring level with the others are dropped.
  std::vector<int> CasesForFinal(std::vector<int>& finalists) const {
    std::set<int> shared;
    for (size_t count = 0; count < finalists.size(); ++count) {
      std::set<int> wider = shared;
      for (const auto& [puzzle, runs] : trials_.candidates()[finalists[count]].runs)
        wider.insert(puzzle);
      if (count > 0 && trials_.RunsNeeded(std::span(finalists).first(count + 1),
                                          std::vector(wider.begin(), wider.end())) > RunsLeft(0)) {
        finalists.resize(count);
      } else {
        shared = std::move(wider);
      }
    }
    std::vector<int> cases(shared.begin(), shared.end());
    if (finalists.size() == 1) return cases;
    int spare =
        (RunsLeft(0) - trials_.RunsNeeded(finalists, cases)) / static_cast<int>(finalists.size());
    for (const int puzzle : training_) {
      if (!shared.contains(puzzle) && spare-- > 0) cases.push_back(puzzle);
    }
    return cases;
  }

  // The finalists run on the same cases. The defaults win a tie.
  absl::Status RunFinal(int& winner) {
    if (options_.method == Method::kGrid) {
      if (const std::optional<int> start = trials_.Find(space_.Start());
          start && IsAsGood(*start, winner))
        winner = *start;
      return absl::OkStatus();
    }
    std::vector<int> finalists = Finalists(winner);
    const std::vector<int> cases = CasesForFinal(finalists);
    SHUNT_RETURN_IF_ERROR(trials_.Run(finalists, cases));
    const auto is_out = [&](int candidate) {
      return std::ranges::count(finalists, candidate) == 0;
    };
    std::vector<int> ranked = Ranked();
    std::erase_if(ranked, is_out);
    winner = Unbeaten(ranked, 1).front();
    if (!is_out(kStart) && IsAsGood(kStart, winner)) winner = kStart;
    return absl::OkStatus();
  }

  // A winner that loses to the setting that it started from gives way to that.
  absl::Status Check(const Solver& defaults, int& winner, Selection& check) {
    SHUNT_ASSIGN_OR_RETURN(const int other, design_.baseline
                                                ? *design_.baseline
                                                : runner_.AddSetting(defaults, /*is_typed=*/false));
    const std::optional<int> start = trials_.Find(space_.Start());
    const int solver = trials_.candidates()[winner].solver;
    if (solver == other || (design_.starts_from_baseline && winner == start))
      return absl::OkStatus();
    int cases = std::clamp(CheckCases() + RunsLeft(0) / 2, 1, static_cast<int>(unseen_.size()));
    if (start && !design_.baseline && trials_.KeepsTimingOut(*start))
      cases = std::min(cases, kFewestForVerdict);
    check.solvers = {solver, other};
    check.cases = {unseen_.begin(), unseen_.begin() + cases};
    SHUNT_RETURN_IF_ERROR(runner_.Ensure(check));
    runs_of_check_ = 2 * cases;
    const Comparison comparison =
        Scoreboard(runner_.results(), check).Compare(solver, other, kRisk);
    // The user vouches for a baseline, so a new setting has to be ahead of it.
    const bool has_lost = comparison.Sign() < 0 || (design_.has_baseline && comparison.Lead() < 0);
    if (has_lost && start && HasSucceeded(*start) &&
        (design_.starts_from_baseline || trials_.candidates()[*start].solver == other)) {
      winner = *start;
      check = {};
    }
    return absl::OkStatus();
  }

  Runner& runner_;
  const SweepDesign& design_;
  const Space& space_;
  const SweepOptions& options_;
  Trials trials_;
  Proposer proposer_;
  std::vector<int> training_;
  std::vector<int> unseen_;
  int runs_of_check_ = 0;
  std::optional<int> luckiest_;  // The best by its own runs.
};

}  // namespace

absl::Status Tune(Runner& runner, std::span<const int> cases, const SweepDesign& design,
                  Findings& findings) {
  return Tuner(runner, cases, design).Run(findings);
}

}  // namespace shunt::lab
