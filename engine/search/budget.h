// The limits of a search, the count of what it has spent, and its reports of progress.

#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <mutex>
#include <optional>
#include <stdexcept>

namespace shunt::search {

using Clock = std::chrono::steady_clock;

inline constexpr int64_t kUnlimitedWork = std::numeric_limits<int64_t>::max();

struct Limits {
  Clock::time_point deadline = Clock::time_point::max();
  // The most steps to take. With a work limit the deadline is only an emergency stop: it paces
  // nothing, so that a run can be repeated exactly.
  int64_t work = kUnlimitedWork;
  // Another thread or a signal handler sets this to end the search.
  const std::atomic<bool>* cancelled = nullptr;
};

// Returns limits whose deadline is `seconds` from now.
inline Limits Seconds(double seconds) {
  constexpr double kForever = 1e9;
  if (std::isnan(seconds)) throw std::invalid_argument("the time limit is not a number");
  if (seconds >= kForever) return {};
  return {.deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                         std::chrono::duration<double>(std::max(seconds, 0.0)))};
}

struct Progress {
  int64_t work = 0;
  std::optional<double> value;  // The best cost or score so far.
  std::optional<double> bound;  // Proved: no answer is better than this.
  const char* phase = "";       // What the search last said that it is doing.
};

// Called about ten times a second, from any searching thread but never from two at once.
using ProgressCallback = std::function<void(const Progress&)>;

// The time and work that a search may spend, shared by all of its threads.
class Budget {
 public:
  explicit Budget(const Limits& limits = {}, ProgressCallback on_progress = nullptr);

  // A stage of the search: `share` of what is left here, and at most `max_work` steps. What the
  // stage spends and reports is passed on to this budget, which must outlive it.
  [[nodiscard]] Budget Stage(double share, int64_t max_work = kUnlimitedWork);

  // A stage that searches only a part of the problem, so that its answers and bounds are not passed
  // on.
  [[nodiscard]] Budget Aside(int64_t max_work);

  // Interrupts this budget and its stages. Any thread may call it.
  void Stop() { stopped_.store(true, std::memory_order_relaxed); }

  void Spend(int64_t work);

  // These two read the clock. Hot loops use a Meter.
  [[nodiscard]] bool Interrupted();  // Whether the deadline, the flag or Stop() has ended it.
  [[nodiscard]] bool Exhausted() { return work_left() <= 0 || Interrupted(); }

  // The part of the budget that is spent, from 0 to 1. It counts work if that is limited, and
  // otherwise time.
  [[nodiscard]] double FractionSpent() const;

  [[nodiscard]] int64_t work() const { return work_.load(std::memory_order_relaxed); }
  [[nodiscard]] int64_t work_left() const { return limits_.work - work(); }
  [[nodiscard]] bool is_limited() const {
    return limits_.work != kUnlimitedWork || limits_.deadline != Clock::time_point::max();
  }
  // Returns infinity if there is no deadline.
  [[nodiscard]] double seconds_left() const;
  // Whether the caller set a work limit, and so expects the same result from every run.
  [[nodiscard]] bool repeatable() const { return repeatable_; }
  [[nodiscard]] bool cancelled() const {
    return limits_.cancelled != nullptr && limits_.cancelled->load(std::memory_order_relaxed);
  }

  // These tell the progress callback of an answer or a bound, if it is the best so far.
  void ReportValue(double value, bool maximises = false);
  void ReportBound(double bound, bool maximises = false);
  // Tells the callback what the search does next. The text must outlive the budget.
  void ReportPhase(const char* phase) {
    if (root_->shows_changes_) ShowPhase(phase);
  }
  // From now on the callback is also called at once with each better value or bound, and each
  // phase.
  void ShowEveryChange() { root_->shows_changes_ = true; }

 private:
  Budget(const Limits& limits, Budget& parent, bool reports);

  void ShowProgress(Clock::time_point now);
  void ShowPhase(const char* phase);
  void ShowChange();  // The caller holds the lock.

  Limits limits_;
  bool repeatable_;
  bool reports_;
  bool shows_changes_ = false;
  Budget* parent_ = nullptr;
  Budget* root_ = this;
  Clock::time_point start_ = Clock::now();
  std::atomic<int64_t> work_ = 0;
  std::atomic<bool> stopped_ = false;

  ProgressCallback on_progress_;
  std::mutex progress_mutex_;
  Progress progress_;
  Clock::time_point last_shown_ = start_;
};

// One thread's view of a budget. A step costs a decrement: the meter learns how long steps take
// and reads the clock only every tenth of a millisecond or so.
class Meter {
 public:
  explicit Meter(Budget& budget) : budget_(budget) {}
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;
  ~Meter() { Settle(); }

  // Pays for one step, or returns false if the budget has run out.
  [[nodiscard]] bool Step() { return --credit_ >= 0 || Refill(); }

  // Pays for from 1 to `most` steps and returns how many, or 0 if the budget has run out. Steps
  // that are then not taken may be refunded.
  [[nodiscard]] int64_t Steps(int64_t most) {
    if (!Step()) return 0;
    const int64_t more = std::min(most - 1, credit_);
    credit_ -= more;
    return more + 1;
  }
  void Refund(int64_t steps) { credit_ += steps; }

  // About how many steps the meter takes between two looks at the clock.
  [[nodiscard]] int64_t stride() const { return stride_; }

  // Brings the budget's count of work up to date.
  void Settle();

 private:
  bool Refill();

  Budget& budget_;
  int64_t credit_ = 0;
  int64_t granted_ = 0;
  int64_t stride_ = 1;
  Clock::time_point last_refill_;
};

}  // namespace shunt::search
