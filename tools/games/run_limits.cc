#include "tools/games/run_limits.h"

#include <algorithm>
#include <chrono>

namespace shunt::games {
namespace {

// Writing takes a few milliseconds; the rest is for a busy machine. An overrun scores nothing,
// whereas the margin costs about a thousandth of the moves.
double SecondsKeptBack(double limit) { return std::min(0.3 * limit, 0.05 + 0.012 * limit); }

}  // namespace

search::Limits RunLimits::ForSearch(search::Clock::time_point opened,
                                    const std::atomic<bool>& cancelled) const {
  search::Limits limits{.work = work.value_or(search::kUnlimitedWork), .cancelled = &cancelled};
  if (const std::optional<double> limit = EffectiveSeconds()) {
    const auto allowed = std::chrono::duration_cast<search::Clock::duration>(
        std::chrono::duration<double>(*limit - SecondsKeptBack(*limit)));
    // Input that was typed or piped slowly has missed the limit already, and still wants an answer.
    const search::Clock::time_point now = search::Clock::now();
    const bool slow_input =
        now > opened + std::max<search::Clock::duration>(allowed, std::chrono::milliseconds(200));
    limits.deadline = (slow_input ? now : opened) + allowed;
  }
  return limits;
}

}  // namespace shunt::games
