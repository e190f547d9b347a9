#ifdef __x86_64__

#define SHUNT_KERNEL [[gnu::always_inline, gnu::target("avx2")]]
#include "engine/piecemover/sweep_kernel.h"

namespace shunt::piecemover::internal {
namespace {

[[gnu::target("avx2")]] void Run(const Sweep& sweep) { SweepFor<16, 16>::Run(sweep); }

}  // namespace

void SweepWithAvx2(const Sweep& sweep) { Run(sweep); }

}  // namespace shunt::piecemover::internal

#endif
