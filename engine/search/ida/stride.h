// How far above the proved bound IDA* sets the limit of its next iteration.
//
// Plain IDA* searches at the bound, which is best while each iteration dwarfs those before it. But
// with real-valued costs an iteration may add a single position, and the work becomes quadratic. So
// while the work grows slowly the limit strides ahead, twice as far each time. Such an iteration
// has a quota in case it has gone too far, as in budgeted tree search (Helmert, Lattimore, Lelis,
// Orseau and Sturtevant, 2019). The stride decides the speed, and never the proof.

#pragma once

#include <algorithm>
#include <cstdint>

#include "../numbers.h"

namespace shunt::search::internal {

template <typename Value>
class Stride {
 public:
  // Returns the next limit, from `bound` to `most`.
  [[nodiscard]] Value LimitFrom(Value bound, Value most) const {
    return std::max(bound, length_) < kInfinity<Value> / 2 ? std::min(bound + length_, most)
                                                           : bound;
  }

  // The work that an iteration above the bound may take.
  [[nodiscard]] int64_t quota() const { return kQuotaRatio * work_; }

  // Notes that an iteration has taken `work` to raise the bound by `rise`.
  void NoteRefuted(Value rise, int64_t work) {
    if (work_ >= kLeastWork && 2 * work < work_) {
      length_ = std::max(length_ < kInfinity<Value> / 2 ? 2 * length_ : length_, rise);
    } else if (work > 2 * work_) {
      length_ /= 2;
    }
    work_ += work;
  }

  // Notes that an iteration has found an answer that is `gap` above the bound.
  void NoteFound(Value gap) { length_ = gap / 2; }

  void NoteTooFar() { length_ = 0; }

 private:
  static constexpr int64_t kLeastWork = 1000;  // A shorter search has nothing to gain.
  static constexpr int64_t kQuotaRatio = 4;

  Value length_ = 0;
  int64_t work_ = 0;  // The work of all the iterations that were refuted.
};

}  // namespace shunt::search::internal
