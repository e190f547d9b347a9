#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "../budget.h"
#include "../result.h"
#include "../workers.h"
#include "calibration.h"
#include "chain.h"
#include "schedule.h"

namespace shunt::search::internal {

// SolveByAnnealing: each thread cools a chain of its own, and then all climb from the best state
// seen. Letting the chains meet on the way does no better.
template <typename State>
class MultiStart {
 public:
  using Value = typename Chain<State>::Value;

  MultiStart(const State& start, const AnnealSettings& settings, Budget& budget)
      : settings_(settings), budget_(budget), workers_(settings.threads) {
    // Under a work limit the answer must not depend on the cores that there are.
    const int count =
        budget.repeatable() && settings.threads > 0 ? settings.threads : workers_.count();
    for (Random seeds(settings.seed); std::ssize(chains_) < count;)
      chains_.emplace_back(start, seeds.Bits());
  }

  Result<State, Value> Run() {
    constexpr double kShareForCooling = 0.99;
    const int64_t work_before = budget_.work();
    budget_.ReportValue(static_cast<double>(Goal::Signed(chains_[0].cost())), Goal::kMaximises);
    const AnnealOptions schedule = ChooseSchedule();
    Budget cooling = budget_.Stage(kShareForCooling);
    RunAllFrom(chains_[0].state(), cooling, [&](double spent) {
      return schedule.cold > 0 ? schedule.TemperatureAt(spent) : schedule.hot * (1 - spent);
    });
    if (Winner() == nullptr) {
      RunAllFrom(State(Best()), budget_, [](double /*spent*/) { return 0.0; });
    }

    Result<State, Value> result;
    Chain<State>* winner = Winner();
    if (winner != nullptr) result.end = End::kAtGoal;
    result.answer.emplace(std::move(winner != nullptr ? winner->state() : Best()));
    result.value = Goal::Signed(Goal::Total(*result.answer));
    result.statistics.work = budget_.work() - work_before;
    result.statistics.hot = schedule.hot;
    result.statistics.cold = schedule.cold;
    for (const Chain<State>& chain : chains_) result.statistics.accepted += chain.accepted();
    return result;
  }

 private:
  using Goal = AnnealObjective<State>;

  AnnealOptions ChooseSchedule() {
    constexpr double kUsualRatio = 30;
    const auto [hot, cold] = std::pair(settings_.hot, settings_.cold);
    if (hot) return {.hot = *hot, .cold = cold.value_or(*hot / kUsualRatio)};
    if (cold) return {.hot = *cold * kUsualRatio, .cold = *cold};
    return Calibrate(chains_[0], budget_);
  }

  State& Best() { return std::ranges::min_element(chains_, {}, &Chain<State>::best_cost)->best(); }

  Chain<State>* Winner() {
    const auto found = std::ranges::find_if(chains_, &Chain<State>::AtGoal);
    return found == chains_.end() ? nullptr : &*found;
  }

  void RunAllFrom(const State& from, Budget& budget, auto temperature) {
    for (Chain<State>& chain : chains_) chain.MoveTo(from);
    const int count = static_cast<int>(chains_.size());
    const int64_t work_each = budget.repeatable() ? budget.work_left() / count : kUnlimitedWork;
    Budget round = budget.Stage(1);
    workers_.ForEach(count, [&](int index) {
      Budget part = round.Stage(1, work_each);
      chains_[index].Run(part, temperature);
      if (chains_[index].AtGoal() && !budget.repeatable()) round.Stop();
    });
  }

  const AnnealSettings& settings_;
  Budget& budget_;
  Workers workers_;
  std::vector<Chain<State>> chains_;
};

}  // namespace shunt::search::internal
