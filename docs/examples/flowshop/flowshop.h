// The permutation flowshop: every job passes through the machines in turn. Order the jobs so that
// the sum of their completion times is least.

#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

struct Shop {
  // `all_times` are job by job, then machine by machine.
  Shop(int machine_count, std::vector<int> all_times)
      : jobs(static_cast<int>(all_times.size()) / machine_count),
        machines(machine_count),
        times(std::move(all_times)) {
    for (int job = 0; job < jobs; ++job)
      work.push_back(Weigh([&](int machine) { return Time(job, machine); }));
  }

  [[nodiscard]] int Time(int job, int machine) const { return times[job * machines + machine]; }

  // A sum over the machines, in which the first counts twice as much as the last.
  int64_t Weigh(auto time_on) const {
    int64_t sum = 0;
    int64_t sum_of_sums = 0;
    for (int machine = 0; machine < machines; ++machine) sum_of_sums += sum += time_on(machine);
    return sum_of_sums + machines * sum;
  }

  int jobs;
  int machines;
  std::vector<int> times;
  std::vector<int64_t> work;  // By job, weighted.
  double idle_weight = 0.7;   // How much the ranking minds idle machines.
};

// The first few jobs of an order.
class Schedule {
 public:
  // A job to come next, and what would follow from that.
  struct Move {
    int job;
    int64_t completion;
    int64_t idle;  // All the machines' waiting so far, weighted.
  };

  explicit Schedule(const Shop& shop) : shop_(&shop), free_at_(shop.machines) {
    for (int job = 0; job < shop.jobs; ++job) {
      waiting_.push_back(job);
      last_work_ += shop_->Time(job, shop.machines - 1);
    }
  }

  void ForEachMove(auto visit) const {
    for (const int job : waiting_) {
      int64_t done = 0;
      const int64_t ends = shop_->Weigh([&](int machine) {
        return done = std::max(done, free_at_[machine]) + shop_->Time(job, machine);
      });
      visit(Move{job, done, ends - work_ - shop_->work[job]});
    }
  }

  void Apply(const Move& move) {
    int64_t done = 0;
    for (int machine = 0; machine < shop_->machines; ++machine) {
      free_at_[machine] = done = std::max(done, free_at_[machine]) + shop_->Time(move.job, machine);
    }
    work_ += shop_->work[move.job];
    waiting_.erase(std::ranges::find(waiting_, move.job));
    last_work_ -= shop_->Time(move.job, shop_->machines - 1);
    completions_ += move.completion;
    idle_weight_ =
        shop_->idle_weight * (std::ssize(waiting_) - 1.0) / (shop_->machines * shop_->machines);
  }

  [[nodiscard]] static int64_t Cost(const Move& move) { return move.completion; }

  // Every other job ends after this one, by at least its own time on the last machine.
  [[nodiscard]] int64_t Bound(const Move& move) const {
    return (std::ssize(waiting_) - 1) * move.completion + last_work_ -
           shop_->Time(move.job, shop_->machines - 1);
  }

  // Idle time matters at first, and the cost itself at last (after Libralesso, Focke, Secardin and
  // Jost, "Iterative beam search algorithms for the permutation flowshop").
  [[nodiscard]] double Rank(const Move& move) const {
    return static_cast<double>(completions_ + move.completion) +
           idle_weight_ * static_cast<double>(move.idle);
  }

  [[nodiscard]] size_t HeapBytes() const {
    return sizeof(int64_t) * free_at_.size() + sizeof(int) * waiting_.size();
  }

 private:
  const Shop* shop_;
  std::vector<int64_t> free_at_;  // By machine.
  std::vector<int> waiting_;
  int64_t work_ = 0;       // Of the jobs so far, weighted.
  int64_t last_work_ = 0;  // The waiting jobs' time on the last machine.
  int64_t completions_ = 0;
  double idle_weight_ = 1;
};
