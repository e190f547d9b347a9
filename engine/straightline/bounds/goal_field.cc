#include "engine/straightline/bounds/goal_field.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace shunt::straightline {

std::span<const Price> GoalField::DistancesToLine(const Script& script, int line, int deadline) {
  const size_t cells = script.grid().cells();
  distances_.resize(script.grid().lines() * cells);
  const std::span<Price> distances = std::span(distances_).subspan(line * cells, cells);
  if (distances_deadline_[line] != deadline) {
    distances_deadline_[line] = static_cast<int16_t>(deadline);
    field_.ComputeToLine(script, line, prices_);
    std::copy_n(field_.at(0), cells, distances.begin());
  }
  return distances;
}

std::optional<int> GoalField::EstimateSwaps(const IdleBoard& idle, Goal goal) {
  const int least_slack =
      idle.deadline() - std::min(idle.deadline() * idle.script().grid().size(), kMaxDeadline);
  prices_.clear();  // So that the field is not taken for the same one.
  Aim(idle, goal, least_slack);
  return slack_ < least_slack ? std::nullopt : std::optional(idle.deadline() - slack_);
}

void GoalField::Aim(const IdleBoard& idle, Goal goal, int least_slack) {
  const Script& script = idle.script();
  const int deadline = idle.deadline();
  if (goal == goal_ && deadline == std::ssize(prices_)) return;
  goal_ = goal;
  prices_.assign(deadline, 1);
  const std::span<const Price> distances = DistancesToLine(script, goal.line, deadline);
  const std::span<const Cell> pieces = idle.pieces(goal.colour);

  // Each ring around the line that does not hold enough pieces costs the missing ones a swap.
  const int size = script.grid().size();
  slack_ = deadline;
  int radius = 0;
  for (int missing = goal.holes; missing > 0;) {
    slack_ -= missing;
    if (slack_ < least_slack) return;
    ++radius;
    missing = size;
    for (const Cell piece : pieces) missing -= distances[piece] <= radius ? 1 : 0;
  }

  tolls_.resize(pieces.size());
  size_t tolled = 0;
  for (const Cell piece : pieces) {
    tolls_[tolled] = {0, piece, static_cast<Price>(radius - distances[piece])};
    tolled += distances[piece] < radius ? 1 : 0;
  }
  field_.Compute(script, idle.at(0), goal.colour, prices_, std::span(tolls_).first(tolled));
  int place = 0;
  script.grid().ForEachOnLine(
      goal.line, [&](Cell cell) { line_[place++] = script.AfterReplies(deadline - 1, cell); });
  slack_ = field_.Slack(deadline, std::span(line_).first(size));
}

std::optional<std::vector<Goal>> OpenGoals(const IdleBoard& idle, search::Budget& budget) {
  GoalField field;
  std::vector<std::pair<int, Goal>> by_slack;
  search::Meter meter(budget);
  for (const Goal goal : idle.goals()) {
    if (!meter.Step()) return std::nullopt;
    field.Aim(idle, goal);
    if (field.slack() >= 0) by_slack.emplace_back(field.slack(), goal);
  }
  std::ranges::stable_sort(by_slack, std::greater(), &std::pair<int, Goal>::first);
  std::vector<Goal> goals(by_slack.size());
  std::ranges::transform(by_slack, goals.begin(), &std::pair<int, Goal>::second);
  return goals;
}

}  // namespace shunt::straightline
