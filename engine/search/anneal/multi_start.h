// The annealer's outer loop, which chooses the temperatures and runs the chains.

#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <mutex>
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
  using OnAnswer = std::function<void(const State&, Value)>;

  MultiStart(const State& start, const AnnealSettings& settings, Budget& budget, OnAnswer on_answer)
      : settings_(settings),
        budget_(budget),
        on_answer_(std::move(on_answer)),
        workers_(settings.threads) {
    // Under a work limit the answer must not depend on the cores that there are.
    const int count =
        budget.repeatable() && settings.threads > 0 ? settings.threads : workers_.count();
    for (Random seeds(settings.seed); std::ssize(chains_) < count;)
      chains_.emplace_back(start, seeds.Bits(), budget,
                           [this](Chain<State>& chain) { Announce(chain); });
  }

  Result<State, Value> Run() {
    const int64_t work_before = budget_.work();
    Announce(chains_[0]);
    const std::function<double(double)> schedule = ChooseSchedule();
    Cool(schedule);
    if (Winner() == nullptr) {
      RunAllFrom(State(Best()), budget_, [](double /*spent*/) { return 0.0; });
    }

    Result<State, Value> result;
    Chain<State>* winner = Winner();
    if (winner != nullptr) result.end = End::kAtGoal;
    result.answer.emplace(std::move(winner != nullptr ? winner->state() : Best()));
    result.value = Costs::Signed(Costs::Total(*result.answer));
    result.statistics.work = budget_.work() - work_before;
    result.statistics.hot = schedule(0);
    result.statistics.cold = schedule(1);
    std::vector<MoveCounts>& kinds = result.statistics.kinds;
    for (const Chain<State>& chain : chains_) {
      result.statistics.accepted += chain.accepted();
      kinds.resize(std::max(kinds.size(), chain.kinds().size()));
      for (size_t kind = 0; const MoveCounts& counts : chain.kinds()) {
        kinds[kind].tried += counts.tried;
        kinds[kind++].accepted += counts.accepted;
      }
    }
    return result;
  }

 private:
  using Costs = AnnealObjective<State>;

  std::function<double(double)> ChooseSchedule() {
    constexpr double kUsualRatio = 30;
    if (!settings_.hot && !settings_.cold) {
      const Calibration found = Calibrate(chains_[0], budget_);
      runs_ = found.runs;
      return found.cooling;
    }
    const double hot = settings_.hot.value_or(settings_.cold.value_or(0) * kUsualRatio);
    const AnnealOptions ends{hot, settings_.cold.value_or(hot / kUsualRatio)};
    return [ends](double spent) { return ends.TemperatureAt(spent); };
  }

  // A schedule that was found starts too hot to meet a goal. So a search for one cools again and
  // again, ever more slowly, and so does a search with no limit to pace it.
  void Cool(const std::function<double(double)>& schedule) {
    constexpr double kShareForCooling = 0.99;
    constexpr double kShareForRepeats = 0.1;
    if (!settings_.hot && !settings_.cold && (chains_[0].seeks_goal() || !budget_.is_limited())) {
      Budget repeats = budget_.Stage(kShareForRepeats);
      for (int64_t tries = 10'000; Winner() == nullptr && !repeats.Exhausted(); tries *= 2) {
        Budget one = repeats.Stage(1, tries * std::ssize(chains_));
        RunAllFrom(State(Best()), one, schedule);
      }
    }
    Budget cooling = budget_.Stage(kShareForCooling);
    for (int left = runs_; left > 0 && Winner() == nullptr; --left) {
      Budget one = cooling.Stage(1.0 / left);
      RunAllFrom(State(Best()), one, schedule);
    }
  }

  void Announce(Chain<State>& chain) {
    const Value value = Costs::Signed(chain.best_cost());
    budget_.ReportValue(static_cast<double>(value), Costs::kMaximises);
    if (!on_answer_) return;
    const std::lock_guard lock(mutex_);
    if (chain.best_cost() >= announced_) return;
    announced_ = chain.best_cost();
    on_answer_(chain.best(), value);
  }

  State& Best() { return std::ranges::min_element(chains_, {}, &Chain<State>::best_cost)->best(); }

  Chain<State>* Winner() {
    const auto found = std::ranges::find_if(chains_, &Chain<State>::AtGoal);
    return found == chains_.end() ? nullptr : &*found;
  }

  void RunAllFrom(const State& from, Budget& budget,
                  const std::function<double(double)>& temperature) {
    for (Chain<State>& chain : chains_) chain.MoveTo(from);
    const int count = static_cast<int>(chains_.size());
    const bool counts_work = budget.work_left() + budget.work() != kUnlimitedWork;
    const int64_t work_each = counts_work ? budget.work_left() / count : kUnlimitedWork;
    Budget round = budget.Stage(1);
    workers_.ForEach(count, [&](int index) {
      Budget part = round.Stage(1, work_each);
      chains_[index].Run(part, temperature);
      if (chains_[index].AtGoal() && !budget.repeatable()) round.Stop();
    });
  }

  const AnnealSettings& settings_;
  Budget& budget_;
  OnAnswer on_answer_;
  std::mutex mutex_;
  Value announced_ = kInfinity<Value>;
  int runs_ = 1;
  Workers workers_;
  std::vector<Chain<State>> chains_;
};

}  // namespace shunt::search::internal
