#include "tools/lab/effects/effects.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "tools/lab/statistics/additive_model.h"

namespace shunt::lab {
namespace {

// A level with fewer settings has no interval, unless it is balanced with the reference.
constexpr int kLeastSettings = 4;
constexpr size_t kMostRefits = 30;

// Returns the mean of the successful runs, on a scale where effects add up.
std::optional<double> ResultOf(const Scoreboard& board, Quantity quantity, int solver, int puzzle) {
  const CaseScale& scale = board.ScaleOf(puzzle);
  Average result;
  for (const io::Measurement* run : board.RunsOf(solver, puzzle)) {
    const std::optional<double> figure = scale.FigureOf(*run);
    if (!figure) continue;
    // A game may be won in no moves.
    if (quantity == Quantity::kValue) result.Add(*figure > 0 ? std::log(*figure) : 0);
    if (quantity == Quantity::kTime) result.Add(std::log(run->seconds + 1e-7));
    if (quantity == Quantity::kWork) result.Add(std::log1p(run->work));
    if (quantity == Quantity::kScore) result.Add(scale.ScoreOf(*run));
    if (quantity == Quantity::kTotal) result.Add(*figure - scale.best().value_or(0));
  }
  return result.MeanIfAny();
}

double Change(Quantity quantity, double difference) {
  return (IsRatio(quantity) ? std::expm1(difference) : difference) + 0.0;
}

class Analysis {
 public:
  // The first solver is the leader.
  Analysis(const Scoreboard& board, Quantity quantity, std::span<const Levels> parameters,
           std::span<const int> solvers)
      : board_(board), quantity_(quantity), parameters_(parameters), solvers_(solvers) {
    for (const int solver : solvers) {
      std::vector<int>& levels = design_.settings.emplace_back();
      for (const Levels& parameter : parameters)
        levels.push_back(parameter.of_solver.contains(solver) ? parameter.of_solver.at(solver)
                                                              : Design::kInactive);
      for (int index = 0; const int puzzle : board.cases()) {
        if (const std::optional<double> result = ResultOf(board, quantity, solver, puzzle))
          design_.runs.push_back({design_.settings.size() - 1, index, *result});
        ++index;
      }
    }
    for (const Levels& parameter : parameters) {
      const size_t levels = parameter.levels.size();
      design_.level_counts.push_back(levels);
      pairs_ += static_cast<double>(levels * (levels - 1)) / 2;
      unknowns_ += levels - 1;
    }
    design_.level_counts.push_back(board.cases().size());
  }

  Effects Run() {
    constexpr size_t kMostPaired = 4;
    const AdditiveModel model(design_, [](size_t /*setting*/) { return true; });
    Effects effects{quantity_};
    std::vector<int> paired;
    for (int parameter = 0; parameter < std::ssize(parameters_); ++parameter) {
      effects.parameters.push_back(EffectsOf(model, parameter));
      if (parameters_[parameter].levels.size() > 1) paired.push_back(parameter);
    }
    std::ranges::stable_sort(paired, {}, [&](int parameter) {
      return std::ranges::min(model.PartsOf(parameter)) -
             std::ranges::max(model.PartsOf(parameter));
    });
    paired.resize(std::min(paired.size(), kMostPaired));
    std::ranges::sort(paired);
    for (size_t second = 1; second < paired.size(); ++second) {
      for (size_t first = 0; first < second; ++first) {
        auto changes = model.PairDifferences(paired[first], paired[second]);
        for (auto& row : changes) {
          for (std::optional<double>& change : row)
            change = change ? std::optional(Change(quantity_, *change)) : change;
        }
        effects.pairs.push_back({{paired[first], paired[second]}, std::move(changes)});
      }
    }
    return effects;
  }

 private:
  ParameterEffects EffectsOf(const AdditiveModel& model, int parameter) {
    // The results chose the reference, so any pair of levels might have been shown.
    const double risk = kRisk / std::max(pairs_, 1.0);
    ParameterEffects found{parameters_[parameter], {}, design_.ReferenceOf(parameter)};
    const int leader = solvers_.front();
    if (leader == board_.selection().winner.value_or(leader) &&
        found.levels.of_solver.contains(leader))
      found.best_value = board_.results().solvers()[leader].parameters.at(found.levels.swept.name);
    const std::vector<std::vector<double>> differences = model.Differences(parameter);
    for (int level = 0; level < std::ssize(differences); ++level) {
      const Interval over_cases = PairedInterval(differences[level], risk);
      Effect& effect = found.effects.emplace_back(Effect{over_cases.count});
      if (over_cases.count > 0) effect.change = Change(quantity_, over_cases.mean);
      if (!over_cases.half_width || level == found.reference) continue;
      const std::optional<double> over_settings = HalfWidthOverSettings(parameter, level, risk);
      if (!over_settings) continue;
      const double half_width = std::hypot(*over_cases.half_width, *over_settings);
      effect.low = Change(quantity_, over_cases.mean - half_width);
      effect.high = Change(quantity_, over_cases.mean + half_width);
    }
    for (const auto& [solver, level] : found.levels.of_solver) {
      found.effects[level].runs += board_.StandingOf(solver)->runs;
      found.effects[level].failures += board_.StandingOf(solver)->failures;
    }
    return found;
  }

  // The error that comes of which settings happened to be tried. There is none if the level and the
  // reference met the same values of the other parameters on the same cases, as on a grid.
  // Otherwise the jackknife finds it, by leaving out a few settings at a time.
  std::optional<double> HalfWidthOverSettings(int parameter, int level, double risk) {
    std::array<std::set<std::pair<io::TextFields, int>>, 2> partners;
    std::array<int, 2> counts{};
    for (size_t setting = 0; setting < solvers_.size(); ++setting) {
      const int own = design_.settings[setting][parameter];
      if (own != level && own != design_.ReferenceOf(parameter)) continue;
      io::TextFields others = board_.results().solvers()[solvers_[setting]].parameters;
      others.erase(parameters_[parameter].swept.name);
      const int cases = others.empty() ? 0 : board_.StandingOf(solvers_[setting])->cases;
      partners[own == level ? 0 : 1].emplace(std::move(others), cases);
      ++counts[own == level ? 0 : 1];
    }
    if (partners[0] == partners[1]) return 0;
    if (std::ranges::min(counts) < kLeastSettings || solvers_.size() < unknowns_ + kLeastSettings)
      return std::nullopt;
    const size_t groups = std::min(solvers_.size(), kMostRefits);
    for (size_t group = refits_.size(); group < groups; ++group) {
      const AdditiveModel refit(design_, [&](size_t setting) { return setting % groups != group; });
      refits_.emplace_back();
      for (int other = 0; other < std::ssize(parameters_); ++other) {
        auto& means = refits_.back().emplace_back();
        for (const std::vector<double>& differences : refit.Differences(other))
          means.push_back(Mean(differences));
      }
    }
    std::vector<double> estimates;
    estimates.reserve(groups);
    for (const auto& refit : refits_) estimates.push_back(refit[parameter][level]);
    const double mean = Mean(estimates);
    double squares = 0;
    for (const double estimate : estimates) squares += std::pow(estimate - mean, 2);
    return std::sqrt(squares) *
           StudentFactor(std::min<int>(counts[0] + counts[1] - 2, std::ssize(estimates) - 1), risk);
  }

  const Scoreboard& board_;
  Quantity quantity_;
  std::span<const Levels> parameters_;
  std::span<const int> solvers_;
  Design design_;
  double pairs_ = 0;     // The pairs of levels, within each parameter.
  size_t unknowns_ = 1;  // The parts that the settings must decide.
  std::vector<std::vector<std::vector<double>>> refits_;  // Effects by group, parameter and level.
};

}  // namespace

Quantity QuantityFor(const Scoreboard& board) {
  const std::vector<Standing>& standings = board.standings();
  if (standings.empty() || board.results().measure() == io::Measure::kTime) return Quantity::kTime;
  const auto falls_short = [](const Standing& row) {
    return row.success_score.MeanIfAny().value_or(1) < 1;
  };
  if (std::ranges::any_of(standings, falls_short)) {
    if (board.results().measure() == io::Measure::kTotal) return Quantity::kTotal;
    const bool has_ratios =
        !board.objective().by_rank && std::ranges::all_of(standings, &Standing::has_ratios);
    return has_ratios || board.objective().counts_moves() ? Quantity::kValue : Quantity::kScore;
  }
  const Results::Solver& leader = board.results().solvers()[standings.front().solver];
  const bool has_work_limit =
      leader.limits.contains("work-limit") && leader.limits.at("work-limit") != "none";
  return has_work_limit && !leader.id.is_command() ? Quantity::kWork : Quantity::kTime;
}

Effects EffectsOf(const Scoreboard& board, std::span<const Levels> parameters) {
  std::vector<int> solvers;
  for (const Standing& standing : board.standings()) {
    const io::TextFields& own = board.results().solvers()[standing.solver].parameters;
    if (std::ranges::all_of(parameters,
                            [&](const Levels& levels) { return own.contains(levels.swept.name); }))
      solvers.push_back(standing.solver);
  }
  if (parameters.empty() || solvers.size() < 2 || !board.standings().front().has_succeeded())
    return {QuantityFor(board)};
  return Analysis(board, QuantityFor(board), parameters, solvers).Run();
}

}  // namespace shunt::lab
