#include "tools/lab/results/case_scale.h"

#include <algorithm>

namespace shunt::lab {

using Kind = io::Objective::Kind;

CaseScale::CaseScale(io::Objective objective, Criterion criterion)
    : objective_(criterion == Criterion::kValue ? objective : io::Objective{Kind::kMinimise}),
      criterion_(criterion) {}

double CaseScale::FigureOf(const io::Measurement& run) const {
  if (criterion_ == Criterion::kValue) return run.value.value_or(0);
  return criterion_ == Criterion::kTime ? run.seconds + 1e-7 : static_cast<double>(run.work + 1);
}

ptrdiff_t CaseScale::CountBetter(double figure) const {
  return std::ranges::partition_point(
             figures_, [&](double value) { return objective_.Better(value, figure); }) -
         figures_.begin();
}

void CaseScale::Add(const io::Measurement& run) {
  ++entries_;
  if (run.value) figures_.insert(figures_.begin() + CountBetter(FigureOf(run)), FigureOf(run));
}

void CaseScale::AddRecord(double value) {
  if (criterion_ == Criterion::kValue &&
      (figures_.empty() || objective_.Better(value, figures_.front())))
    Add({value});
}

std::optional<double> CaseScale::best() const {
  return figures_.empty() ? std::nullopt : std::optional(figures_.front());
}

double CaseScale::ScoreOf(const io::Measurement& run) const {
  if (!run.value) return 0;
  const double figure = FigureOf(run);
  const double best = figures_.front();
  if (figure == best) return 1;
  if (objective_.by_rank || (!objective_.counts_moves() && std::min(best, figures_.back()) <= 0))
    return 1 - static_cast<double>(CountBetter(figure)) / entries_;
  return std::min(figure, best) / std::max(figure, best);
}

double CaseScale::MeanScoreOf(std::span<const io::Measurement* const> runs) const {
  double sum = 0;
  for (const io::Measurement* run : runs) sum += ScoreOf(*run);
  return sum / static_cast<double>(runs.size());
}

}  // namespace shunt::lab
