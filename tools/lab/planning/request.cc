#include "tools/lab/planning/request.h"

#include "absl/strings/str_cat.h"

namespace shunt::lab {

io::TextFields Allowance::AsTyped() const {
  const auto or_none = [](const auto& limit) { return limit ? absl::StrCat(*limit) : "none"; };
  return {{"time-limit", or_none(EffectiveSeconds())},
          {"work-limit", or_none(work)},
          {"memory-limit", memory_mb ? or_none(memory_mb) : ""},
          {"threads", absl::StrCat(threads)},
          {"seed", absl::StrCat(seed)}};
}

}  // namespace shunt::lab
