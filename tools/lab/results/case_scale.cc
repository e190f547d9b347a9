#include "tools/lab/results/case_scale.h"

#include <algorithm>

namespace shunt::lab {

using io::Measure;
using Kind = io::Objective::Kind;

bool FailuresComeFirst(const Results& results) {
  return results.measure() == Measure::kTotal &&
         (results.objective().kind != Kind::kMaximise || results.has_negative_values());
}

CaseScale::CaseScale(io::Objective objective, Measure measure)
    : objective_(measure < Measure::kTime ? objective : io::Objective{Kind::kMinimise}),
      measure_(measure) {}

double CaseScale::ExactFigureOf(const io::Measurement& run) const {
  if (measure_ < Measure::kTime) return run.value.value_or(0);
  return measure_ == Measure::kTime ? std::max(run.seconds, 1e-7)
                                    : static_cast<double>(run.work + 1);
}

ptrdiff_t CaseScale::CountBetter(double figure) const {
  const auto is_better = [&](double value) { return objective_.Better(value, figure); };
  return std::ranges::partition_point(figures_, is_better) - figures_.begin();
}

void CaseScale::Add(const io::Measurement& run) {
  ++entries_;
  if (run.failed()) return;
  const double figure = ExactFigureOf(run);
  const auto comes_first = [&](double other) {
    return (other > figure) == (objective_.kind == Kind::kMaximise);
  };
  figures_.insert(std::ranges::partition_point(figures_, comes_first), figure);
}

void CaseScale::AddRecord(double value) {
  if (measure_ < Measure::kTime && (figures_.empty() || objective_.Better(value, figures_.front())))
    Add({value});
}

std::optional<double> CaseScale::best() const {
  return figures_.empty() ? std::nullopt : std::optional(figures_.front());
}

std::optional<double> CaseScale::FigureOf(const io::Measurement& run) const {
  if (run.failed()) return std::nullopt;
  const size_t better = CountBetter(ExactFigureOf(run));
  const bool has_equal =
      better < figures_.size() && !objective_.Better(ExactFigureOf(run), figures_[better]);
  return has_equal ? figures_[better] : ExactFigureOf(run);
}

double CaseScale::ScoreOf(const io::Measurement& run) const {
  const std::optional<double> figure = FigureOf(run);
  if (!figure) return 0;
  const double top = best().value_or(*figure);
  if (*figure == top) return 1;
  if (objective_.by_rank || (!objective_.counts_moves() && std::min(top, figures_.back()) <= 0))
    return 1 - static_cast<double>(CountBetter(*figure)) / entries_;
  return std::min(*figure, top) / std::max(*figure, top);
}

Performance CaseScale::PerformanceOf(const Results::Runs& runs, double time_limit) const {
  const bool adds_scores = measure_ == Measure::kValue || measure_ == Measure::kWork;
  const double sign = objective_.kind == Kind::kMaximise ? 1 : -1;
  Performance performance;
  for (const io::Measurement* run : runs) {
    const double score = ScoreOf(*run);
    const double figure = FigureOf(*run).value_or(measure_ == Measure::kTime ? 2 * time_limit : 0);
    const double merit = adds_scores ? score : sign * figure;
    performance.score.Add(score);
    performance.success.Add(run->failed() ? 0 : 1);
    if (!run->failed() || !failures_first_) performance.merit.Add(merit);
    if (run->failed()) continue;
    performance.success_score.Add(score);
    performance.success_merit.Add(merit);
  }
  return performance;
}

}  // namespace shunt::lab
