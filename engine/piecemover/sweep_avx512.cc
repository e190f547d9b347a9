#ifdef __x86_64__

#define SHUNT_KERNEL [[gnu::always_inline, gnu::target("avx512bw,avx512vl,avx512vbmi")]]
#include "engine/piecemover/sweep_kernel.h"

namespace shunt::piecemover::internal {
namespace {

[[gnu::target("avx512bw,avx512vl,avx512vbmi")]] void Run(const Sweep& sweep) {
  SweepFor<32, 32>::Run(sweep);
}

}  // namespace

void SweepWithAvx512(const Sweep& sweep) { Run(sweep); }

}  // namespace shunt::piecemover::internal

#endif
