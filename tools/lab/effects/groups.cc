#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "tools/lab/effects/levels.h"
#include "tools/lab/results/features.h"

namespace shunt::lab {
namespace {

// `bin_for` gives the scores that a run on a case belongs to, or null.
void AddRuns(const Scoreboard& board, int solver, auto bin_for) {
  for (const int puzzle : board.cases()) {
    const Results::Runs runs = board.RunsOf(solver, puzzle);
    for (const io::Measurement* run : runs) {
      Grouping::Scores* bin = bin_for(puzzle, *run);
      if (bin == nullptr) continue;
      const double weight = 1 / static_cast<double>(runs.size());
      bin->all.Add(board.ScaleOf(puzzle).ScoreOf(*run), weight);
      bin->of_successes.Add(board.ScaleOf(puzzle).ScoreOf(*run), run->failed() ? 0 : weight);
      bin->failures += static_cast<int>(run->failed());
    }
  }
}

// `told` has each value with each case that has it, in order. Returns the highest value of each
// bin.
std::vector<double> CutIntoBins(const std::vector<std::pair<double, int>>& told,
                                Grouping& grouping) {
  constexpr size_t kFewValues = 6;
  constexpr size_t kQuarters = 4;
  std::set<double> highs;
  for (const auto& [value, puzzle] : told) highs.insert(value);
  if (highs.size() > kFewValues) {
    highs.clear();
    for (size_t bin = 1; bin <= kQuarters; ++bin)
      highs.insert(told[told.size() * bin / kQuarters - 1].first);
  }
  // Labels get more digits for as long as two ends of bins would read the same.
  int digits = 0;
  const auto brief = [&digits](double value) {
    return absl::StrFormat("%.*g", digits + (std::abs(value) < 1 ? 2 : 6), value);
  };
  const auto read_alike = [&](double a, double b) { return brief(a) == brief(b); };
  while (std::ranges::adjacent_find(highs, read_alike) != highs.end()) digits += 4;
  for (auto next = told.begin(); const double high : highs) {
    const double low = next->first;
    std::set<int> cases;
    for (; next != told.end() && next->first <= high; ++next) cases.insert(next->second);
    grouping.bins.push_back(absl::StrFormat("%s%s (%d)", low == high ? "" : brief(low) + " to ",
                                            brief(high), cases.size()));
  }
  return {highs.begin(), highs.end()};
}

}  // namespace

Grouping GroupByFeature(const Scoreboard& board, std::span<const Standing> standings,
                        const std::string& feature) {
  // Each run is filed under its own value. A run that failed may never have told one.
  const auto value_of = [&](int puzzle, const io::Measurement& run) {
    return FeatureOf(board.results().cases()[puzzle], run, feature);
  };
  std::set<std::pair<double, int>> told;
  for (const Standing& standing : board.standings()) {
    for (const int puzzle : board.cases()) {
      for (const io::Measurement* run : board.RunsOf(standing.solver, puzzle)) {
        if (const std::optional<double> value = value_of(puzzle, *run))
          told.emplace(*value, puzzle);
      }
    }
  }
  Grouping grouping{feature};
  const std::vector<double> highs = CutIntoBins({told.begin(), told.end()}, grouping);
  for (const Standing& standing : standings) {
    std::vector<Grouping::Scores> scores(highs.size());
    AddRuns(board, standing.solver, [&](int puzzle, const io::Measurement& run) {
      const std::optional<double> value = value_of(puzzle, run);
      return value ? &scores[std::ranges::lower_bound(highs, *value) - highs.begin()] : nullptr;
    });
    grouping.rows.push_back(
        {standing.label, std::move(scores), std::cmp_less(standing.cases, board.cases().size())});
  }
  return grouping;
}

Grouping GroupByParameter(const Scoreboard& board, const Levels& parameter) {
  std::map<std::string, std::vector<Grouping::Scores>>
      rows;  // The empty label is for all settings.
  for (const auto& [solver, level] : parameter.of_solver) {
    io::TextFields others = board.results().solvers()[solver].parameters;
    others.erase(parameter.swept.name);
    for (const std::string& label :
         std::set<std::string>{"", absl::StrJoin(others, ",", absl::PairFormatter("="))}) {
      Grouping::Scores* bin =
          &rows.try_emplace(label, parameter.levels.size()).first->second[level];
      AddRuns(board, solver, [bin](int /*puzzle*/, const io::Measurement& /*run*/) { return bin; });
    }
  }
  Grouping grouping{parameter.swept.name, true};
  for (const Levels::Level& level : parameter.levels) grouping.bins.push_back(level.label);
  for (const auto& [label, scores] : rows) {
    if (std::ranges::all_of(scores, [](const auto& bin) { return bin.all.count > 0; }))
      grouping.rows.push_back({label.empty() ? "all" : label, scores});
  }
  return grouping;
}

}  // namespace shunt::lab
