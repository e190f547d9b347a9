#include "io/stored/identity.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "engine/search/random.h"

namespace shunt::io {

std::string Fingerprint(absl::string_view bytes) {
  uint64_t hash = bytes.size();
  for (size_t first = 0; first < bytes.size(); first += sizeof(hash)) {
    uint64_t word = 0;
    std::memcpy(&word, &bytes[first], std::min(sizeof(word), bytes.size() - first));
    hash = search::Mix(hash + word + 1);
  }
  return absl::StrCat(absl::Hex(hash >> 16, absl::kZeroPad12));
}

}  // namespace shunt::io
