#include "tools/lab/tuning/proposer.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace shunt::lab {
namespace {

constexpr size_t kMaxModelled = 150;  // Fitting takes the cube of this.
constexpr int kPointsDrawn = 300;
constexpr double kMostDeviations = 2.5;
constexpr double kCrowding = 1.5;

}  // namespace

std::vector<int> Proposer::Learn(std::vector<int> ranked, std::span<const double> losses) {
  const std::vector<Trials::Candidate>& candidates = trials_.candidates();
  // All of the best, and an even sample of the rest.
  std::vector<Surrogate::Trial> modelled;
  for (size_t place = 0; place < ranked.size();
       place += place < kMaxModelled / 2 ? 1 : 1 + 2 * ranked.size() / kMaxModelled) {
    const Trials::Candidate& candidate = candidates[ranked[place]];
    modelled.push_back(
        {candidate.point, losses[ranked[place]], static_cast<double>(candidate.runs.size())});
  }
  model_.Fit(std::move(modelled));
  std::vector<double> guesses(candidates.size());
  for (const int index : ranked) guesses[index] = model_.At(candidates[index].point).mean;
  std::ranges::stable_sort(ranked, {}, [&](int index) { return guesses[index]; });
  centre_ = candidates[ranked.front()].point;
  return ranked;
}

std::optional<Point> Proposer::Propose() {
  const bool guided = !centre_.empty();
  // Drawn anew each time, so that a round has both safe and bold newcomers.
  const double deviations = kMostDeviations * random_.Unit();
  std::optional<Point> best;
  // A crowded point is taken only when no other is left, as happens along a single parameter.
  std::pair least(true, std::numeric_limits<double>::infinity());
  for (int drawn = 0; drawn < kPointsDrawn; ++drawn) {
    // Every other point lies near the best.
    Point point(space_.dimensions());
    const double reach = std::pow(random_.Unit(), 2);
    for (size_t axis = 0; axis < point.size(); ++axis) {
      const double draw = random_.Unit();
      point[axis] = guided && drawn % 2 == 0 ? centre_[axis] + reach * (draw - 0.5) : draw;
    }
    point = space_.Snap(std::move(point));
    if (trials_.Find(point)) continue;
    if (!guided) return point;
    const Surrogate::Guess guess = model_.At(point);
    const double bound = guess.mean - deviations * guess.deviation;
    if (!least.first && bound >= least.second) continue;
    const std::pair rank(IsCrowded(point), bound);
    if (rank >= least) continue;
    least = rank;
    best = point;
  }
  if (best) model_.Pretend(*best, 2);
  return best;
}

// Next to a tried point, more cases for that one would teach more. The gap narrows with time.
bool Proposer::IsCrowded(const Point& point) const {
  const double gap = kCrowding / (10 + static_cast<double>(trials_.candidates().size()));
  return std::ranges::any_of(trials_.candidates(), [&](const Trials::Candidate& tried) {
    return std::ranges::equal(point, tried.point,
                              [gap](double a, double b) { return std::abs(a - b) < gap; });
  });
}

}  // namespace shunt::lab
