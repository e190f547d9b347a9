#include "engine/piecemover/sweep.h"

#include <vector>

#include "engine/piecemover/sweep_kernel.h"

namespace shunt::piecemover {

void internal::SweepPortably(const Sweep& sweep) { SweepFor<8, 16>::Run(sweep); }

std::span<const SweepKernel> SweepKernels() {
  static const std::vector<SweepKernel> kKernels = [] {
    std::vector<SweepKernel> kernels;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512vbmi")) {
      kernels.push_back({"avx512", internal::SweepWithAvx512});
    }
    if (__builtin_cpu_supports("avx2")) kernels.push_back({"avx2", internal::SweepWithAvx2});
#endif
    kernels.push_back({"portable", internal::SweepPortably});
    return kernels;
  }();
  return kKernels;
}

}  // namespace shunt::piecemover
