#include "budget.h"

#include <algorithm>
#include <utility>

namespace shunt::search {
namespace {

constexpr auto kProgressInterval = std::chrono::milliseconds(100);
constexpr auto kClockInterval = std::chrono::microseconds(100);
constexpr int64_t kStrideGrowth = 4;
constexpr int64_t kMaxStride = 1 << 14;

}  // namespace

[[gnu::hot]] Budget::Budget(const Limits& limits, ProgressCallback on_progress)
    : limits_(limits),
      repeatable_(limits.work != kUnlimitedWork),
      reports_(on_progress != nullptr),
      on_progress_(std::move(on_progress)) {}

[[gnu::hot]] Budget::Budget(const Limits& limits, Budget& parent, bool reports)
    : limits_(limits),
      repeatable_(parent.repeatable_),
      reports_(reports),
      parent_(&parent),
      root_(parent.root_) {}

[[gnu::hot]] Budget Budget::Stage(double share, int64_t max_work) {
  Limits limits = limits_;
  if (limits.work != kUnlimitedWork) limits.work = std::max<int64_t>(work_left(), 0);
  if (share < 1) {
    if (repeatable_) {
      limits.work = static_cast<int64_t>(share * static_cast<double>(limits.work));
    } else if (limits.deadline != Clock::time_point::max()) {
      const Clock::time_point now = Clock::now();
      limits.deadline =
          now + std::chrono::duration_cast<Clock::duration>((limits.deadline - now) * share);
    }
  }
  limits.work = std::min(limits.work, max_work);
  return {limits, *this, reports_};
}

Budget Budget::Aside(int64_t max_work) { return {Stage(1, max_work).limits_, *this, false}; }

[[gnu::hot]] void Budget::Spend(int64_t work) {
  for (Budget* budget = this; budget != nullptr; budget = budget->parent_) {
    budget->work_.fetch_add(work, std::memory_order_relaxed);
  }
}

bool Budget::Interrupted() {
  if (cancelled()) return true;
  for (const Budget* budget = this; budget != nullptr; budget = budget->parent_) {
    if (budget->stopped_.load(std::memory_order_relaxed)) return true;
  }
  const Clock::time_point now = Clock::now();
  root_->ShowProgress(now);
  return now >= limits_.deadline;
}

double Budget::FractionSpent() const {
  double fraction = 0;
  if (limits_.work != kUnlimitedWork) {
    fraction =
        limits_.work > 0 ? static_cast<double>(work()) / static_cast<double>(limits_.work) : 1;
  }
  if (!repeatable_ && limits_.deadline != Clock::time_point::max()) {
    const std::chrono::duration<double> allowed = limits_.deadline - start_;
    fraction = std::max(fraction, allowed.count() > 0 ? (Clock::now() - start_) / allowed : 1);
  }
  return std::min(fraction, 1.0);
}

[[gnu::hot]] double Budget::seconds_left() const {
  if (limits_.deadline == Clock::time_point::max()) return std::numeric_limits<double>::infinity();
  return std::chrono::duration<double>(limits_.deadline - Clock::now()).count();
}

void Budget::ReportValue(double value, bool maximises) {
  if (!reports_) return;
  const std::lock_guard lock(root_->progress_mutex_);
  std::optional<double>& best = root_->progress_.value;
  if (best && (maximises ? value <= *best : value >= *best)) return;
  best = value;
  root_->ShowChange();
}

void Budget::ReportBound(double bound, bool maximises) {
  if (!reports_) return;
  const std::lock_guard lock(root_->progress_mutex_);
  std::optional<double>& best = root_->progress_.bound;
  if (best && (maximises ? bound >= *best : bound <= *best)) return;
  best = bound;
  root_->ShowChange();
}

void Budget::ShowPhase(const char* phase) {
  if (!reports_) return;
  const std::lock_guard lock(root_->progress_mutex_);
  root_->progress_.phase = phase;
  root_->ShowChange();
}

void Budget::ShowChange() {
  if (!shows_changes_) return;
  progress_.work = work();
  on_progress_(progress_);
}

void Budget::ShowProgress(Clock::time_point now) {
  if (!on_progress_) return;
  const std::unique_lock lock(progress_mutex_, std::try_to_lock);
  if (!lock.owns_lock() || now - last_shown_ < kProgressInterval) return;
  last_shown_ = now;
  progress_.work = work();
  on_progress_(progress_);
}

void Meter::Settle() {
  credit_ = std::max<int64_t>(credit_, 0);
  budget_.Spend(granted_ - credit_);
  granted_ = credit_;
}

bool Meter::Refill() {
  Settle();
  if (budget_.Exhausted()) return false;
  const Clock::time_point now = Clock::now();
  const Clock::duration took = now - std::exchange(last_refill_, now);
  if (took < kClockInterval) {
    stride_ = std::min(stride_ * kStrideGrowth, kMaxStride);
  } else if (took > kStrideGrowth * kClockInterval) {
    stride_ = std::max<int64_t>(stride_ * kClockInterval / took, 1);
  }
  granted_ = std::clamp<int64_t>(budget_.work_left(), 1, stride_);
  credit_ = granted_ - 1;
  return true;
}

}  // namespace shunt::search
