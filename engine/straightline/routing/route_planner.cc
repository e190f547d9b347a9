#include "engine/straightline/routing/route_planner.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include "engine/straightline/bounds/goal_field.h"

namespace shunt::straightline {

int RoutePlanner::RankGoals(int deadline, search::Budget& budget) {
  const IdleBoard idle(script_, deadline);
  GoalField field;
  std::multimap<int, Goal> by_swaps;
  search::Meter meter(budget);
  for (const Goal goal : idle.goals()) {
    if (!meter.Step()) return deadline;
    // With no holes, the line is full already or the opponent fills it.
    if (goal.holes == 0) continue;
    if (const std::optional<int> swaps = field.EstimateSwaps(idle, goal))
      by_swaps.emplace(*swaps, goal);
  }
  ranked_.clear();
  for (const auto& [swaps, goal] : by_swaps) ranked_.push_back(goal);
  return by_swaps.empty() ? deadline : by_swaps.begin()->first;
}

std::vector<RoutePlanner::Candidate*> RoutePlanner::Field(int deadline, size_t count) {
  std::vector<Candidate*> field;
  for (const Goal goal : ranked_) {
    if (field.size() == count || refutations_.Has(goal, deadline)) continue;
    const auto entry = candidates_.try_emplace(
        {goal.line, goal.colour}, Candidate{Negotiation(script_, goal, scratch_, random_.Bits())});
    field.push_back(&entry.first->second);
    field.back()->negotiation.SetDeadline(deadline);
  }
  return field;
}

// After each win the deadline falls, by more if there were slots to spare.
bool RoutePlanner::Run(Candidate& candidate, int passes, Outcome& known, search::Budget& budget) {
  constexpr double kMemory = 0.7;
  Negotiation& negotiation = candidate.negotiation;
  search::Meter meter(budget);
  bool improved = false;
  for (int pass = 0; pass < passes && !known.settled() && !budget.Exhausted(); ++pass) {
    negotiation.RunPass(meter);
    candidate.conflicts =
        std::lerp(negotiation.conflicts(), candidate.conflicts, pass == 0 ? 0 : kMemory);
    if (negotiation.conflicts() > 0) continue;
    int deadline = negotiation.deadline();
    if (std::optional<Plan> plan = negotiation.Play()) {
      deadline = static_cast<int>(plan->size());
      budget.ReportValue(deadline);
      known.Offer(std::move(plan));
      improved = true;
      pass = -1;
    }
    deadline -= 1 + std::max(deadline - negotiation.swaps(), 0) / 2;
    if (deadline < std::max(known.lower_bound, 1)) break;
    negotiation.SetDeadline(deadline);
  }
  return improved;
}

bool RoutePlanner::Race(std::vector<Candidate*> field, int passes, Outcome& known,
                        search::Budget& budget) {
  for (; !field.empty(); field.resize(field.size() / 2), passes *= 2) {
    for (Candidate* candidate : field) {
      if (Run(*candidate, passes, known, budget)) return true;
    }
    std::ranges::stable_sort(field, {}, &Candidate::conflicts);
  }
  return false;
}

void RoutePlanner::FindAny(Outcome& known, search::Budget& budget) {
  const int last = script_.slots();
  // Estimates hardly change once a piece has time to cross the board, and take longer.
  int horizon = std::min(2 * script_.grid().size(), last);
  int deadline = known.lower_bound;
  for (int race = 0; !known.plan && !known.unsolvable && deadline < last && !budget.Exhausted();
       ++race) {
    if (race % 3 == 0 || ranked_.empty()) {
      const int swaps = RankGoals(horizon, budget);
      deadline = std::max(deadline, swaps);
      horizon = std::min(2 * horizon, last);
    }
    deadline = std::min(deadline * 3 / 2 + 2, last);
    Race(Field(deadline, 1 + race), 3 + race, known, budget);
  }
}

void RoutePlanner::Shorten(Outcome& known, search::Budget& budget) {
  constexpr int kMostGoals = 32;
  while (known.plan && known.lower_bound <= script_.LastDeadlineToBeat(known) &&
         !budget.Exhausted()) {
    // A win may come at some deadline and not at the next, so after a failure it tries others too.
    const int deadline =
        std::max({script_.LastDeadlineToBeat(known) - failures_ % 3, known.lower_bound, 1});
    budget.Spend(1);
    if (ranked_.empty() || failures_ > 0) RankGoals(deadline, budget);
    if (Race(Field(deadline, std::min(8 + 4 * failures_, kMostGoals)), 4 + failures_, known,
             budget)) {
      failures_ = 0;
    } else if (!budget.Exhausted()) {
      ++failures_;
    }
  }
}

}  // namespace shunt::straightline
