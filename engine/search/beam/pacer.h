// Predicts how wide a beam the rest of the budget can pay for.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "../budget.h"
#include "../numbers.h"

namespace shunt::search::internal {

// Finds the width that would end a pass just as its allowance does. The last pass tells how the
// layers' efforts compare, and the last few layers tell what effort costs now. Amounts of the
// budget are fractions of the whole, as FractionSpent() gives them.
class Pacer {
 public:
  explicit Pacer(const Budget& budget) : budget_(budget), spent_(budget.FractionSpent()) {}

  // The fraction of the budget that may be spent in all. A little of the time is kept for freeing
  // the memory.
  static double WholeOf(const Budget& budget) { return budget.repeatable() ? 1 : 0.98; }
  static bool IsSpent(Budget& budget) {
    return budget.Exhausted() || budget.FractionSpent() >= WholeOf(budget);
  }

  [[nodiscard]] double spent() const { return spent_; }

  // Plans a pass that is expected to have `layers` layers, and will have at most `most_layers`. It
  // may go on until the fraction `until` of the budget is spent.
  void Plan(int layers, int most_layers, double until) {
    spent_ = budget_.FractionSpent();
    layers_ = layers;
    most_layers_ = most_layers;
    until_ = until;
    first_width_ = EvenWidth(0, 0);
  }

  void NoteLayer(int64_t parents, int64_t children) {
    // A work limit counts parents alone.
    const auto effort = static_cast<double>(
        budget_.repeatable() ? parents : kChildrenPerParent * parents + children);
    if (parents > 0) effort_per_parent_ = effort / static_cast<double>(parents);
    this_pass_.push_back({static_cast<double>(parents), effort_per_parent_});
    const double before = std::exchange(spent_, budget_.FractionSpent());
    recent_spending_ = kMemory * recent_spending_ + spent_ - before;
    recent_effort_ = kMemory * recent_effort_ + effort;
  }

  // A wider pass may be thin where this one was, but only towards its end, and not for certain.
  void EndPass() {
    profile_ = std::exchange(this_pass_, {});
    double widest = 1;
    for (const Layer& layer : profile_) widest = std::max(widest, layer.fullness);
    Layer later{kLeastFullness, 0};
    for (auto layer = profile_.rbegin(); layer != profile_.rend(); later = *layer++) {
      layer->fullness = std::max(layer->fullness / widest, later.fullness);
      layer->effort = later.effort + layer->fullness * layer->effort;
    }
  }

  // The width that the planned pass can keep to from its start. Infinite if nothing limits it.
  [[nodiscard]] double first_width() const { return first_width_; }

  // The width for this depth, once the `parents` of the layer before have been paid for. The layers
  // of a proof swell and shrink again, so a pass that `may_prove` can spend on one layer half of
  // what its thinner layers have saved.
  [[nodiscard]] double WidthAt(int depth, size_t parents, bool may_prove) const {
    const double even = EvenWidth(depth, parents);
    if (!may_prove || !IsFinite(first_width_)) return even;
    const double saved = EffortLeft(parents) - first_width_ * EffortFrom(depth);
    return std::max(even, first_width_ + saved / effort_per_parent_ / 2);
  }

 private:
  // While a pass runs these are a layer's parents, and the effort for each. In the profile they are
  // its size as a part of the width, and the effort from it to the end for each unit of width.
  struct Layer {
    double fullness;
    double effort;
  };

  // Keeping a position costs as much as scoring this many children.
  static constexpr int kChildrenPerParent = 4;
  static constexpr double kMemory = 0.9;
  static constexpr double kLeastFullness = 0.25;

  [[nodiscard]] double FullnessAt(int depth) const {
    if (profile_.empty()) return 1;
    return depth < std::ssize(profile_) ? profile_[depth].fullness : kLeastFullness;
  }

  // The effort from this depth to the end of the pass, for each unit of width. It allows for a few
  // layers more than are expected.
  [[nodiscard]] double EffortFrom(int depth) const {
    const double known = std::max<double>(depth, std::ssize(profile_));
    const double end = std::min<double>(most_layers_, std::max<double>(layers_, known) * 9 / 8 + 1);
    const double beyond =
        std::max(end - known, 0.0) * FullnessAt(most_layers_) * effort_per_parent_;
    return beyond + (depth < std::ssize(profile_) ? profile_[depth].effort : 0);
  }

  [[nodiscard]] double EffortLeft(size_t parents) const {
    return (until_ - spent_) * recent_effort_ / recent_spending_ -
           static_cast<double>(parents) * effort_per_parent_;
  }

  [[nodiscard]] double EvenWidth(int depth, size_t parents) const {
    const double effort = layers_ > 0 ? EffortFrom(depth) : 0;
    if (recent_spending_ <= 0 || effort == 0) return kInfinity<double>;
    return FullnessAt(depth) * EffortLeft(parents) / effort;
  }

  const Budget& budget_;
  double spent_;
  double until_ = 1;
  int layers_ = 0;  // The layers that are expected, or 0 if that is not known.
  int most_layers_ = 0;
  double first_width_ = 0;
  double effort_per_parent_ = 1;  // As it was in the latest layer.
  double recent_spending_ = 0;
  double recent_effort_ = 0;
  std::vector<Layer> this_pass_;
  std::vector<Layer> profile_;  // The layers of the last pass.
};

}  // namespace shunt::search::internal
