// Predicts how wide a beam the rest of the budget can pay for.

#pragma once

#include <cstdint>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include "../budget.h"

namespace shunt::search::internal {

// Finds the width that would end a pass just as the budget does. The last pass tells how many
// layers there are and how their efforts compare; the last few layers tell what effort costs now.
class Pacer {
 public:
  static constexpr double kShareOfTime = 0.98;  // The rest is for freeing the memory.

  explicit Pacer(const Budget& budget) : budget_(budget), spent_(budget.FractionSpent()) {}

  // From now on it plans to leave this share of the budget.
  void Reserve(double share) { reserve_ = share; }

  void NoteLayer(int64_t parents, int64_t children) {
    // A work limit counts parents alone.
    const auto effort = static_cast<double>(
        budget_.repeatable() ? parents : kChildrenPerParent * parents + children);
    this_pass_.push_back(effort / static_cast<double>(parents));
    const double before = std::exchange(spent_, budget_.FractionSpent());
    recent_spending_ = kMemory * recent_spending_ + spent_ - before;
    recent_effort_ = kMemory * recent_effort_ + effort;
  }

  void EndPass() {
    effort_from_ = std::exchange(this_pass_, {});
    std::partial_sum(effort_from_.rbegin(), effort_from_.rend(), effort_from_.rbegin());
  }

  [[nodiscard]] int last_depth() const { return static_cast<int>(effort_from_.size()); }

  // For the layers from this depth on, once so many `parents` of the one before have been paid for.
  // Infinite if the budget has no limit.
  [[nodiscard]] double AffordableWidth(int depth, size_t parents = 0) const {
    if (effort_from_.empty()) return std::numeric_limits<double>::infinity();
    // Past the last pass's end, it expects a few more layers all the time.
    return EffortLeft(parents) / effort_from_[depth < last_depth() ? depth : last_depth() * 7 / 8];
  }

  // The width of a single layer that would use up all that is left.
  [[nodiscard]] double AffordableParents(size_t parents) const {
    return this_pass_.empty() ? 0 : EffortLeft(parents) / this_pass_.back();
  }

 private:
  // Keeping a position costs as much as scoring these.
  static constexpr int kChildrenPerParent = 4;
  static constexpr double kMemory = 0.9;

  [[nodiscard]] double EffortLeft(size_t parents) const {
    if (recent_spending_ <= 0) return std::numeric_limits<double>::infinity();
    const double left = (budget_.repeatable() ? 1 : kShareOfTime) - reserve_ - spent_;
    const double owed = this_pass_.empty() ? 0 : static_cast<double>(parents) * this_pass_.back();
    return left * recent_effort_ / recent_spending_ - owed - 1;
  }

  const Budget& budget_;
  double spent_;
  double reserve_ = 0;
  double recent_spending_ = 0;
  double recent_effort_ = 0;
  std::vector<double> this_pass_;    // By depth, the effort for each parent.
  std::vector<double> effort_from_;  // The same of the last pass, summed to its end.
};

}  // namespace shunt::search::internal
