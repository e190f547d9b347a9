#include "io/best_known.h"

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "engine/search/status_macros.h"
#include "io/files.h"
#include "io/json.h"

namespace shunt::io {

absl::StatusOr<BestKnown> ReadBestKnown(const std::string& path) {
  BestKnown table;
  SHUNT_RETURN_IF_ERROR(ReadVersioned(path, kBestKnownFormat, [&](const Json& json) {
    for (const Json& entry : json.at("best_known")) {
      table[entry.at("fingerprint")] = {ToCount<int>(entry.at("moves")), entry.at("case"),
                                        entry.at("spec")};
    }
  }));
  return table;
}

absl::StatusOr<BestKnown> UpdateBestKnown(const std::string& path, const BestKnown& found) {
  // The file itself is replaced, so it cannot hold the lock.
  SHUNT_ASSIGN_OR_RETURN(const Descriptor lock, Lock(path + ".lock"));
  BestKnown table;
  if (std::error_code error; std::filesystem::exists(path, error)) {
    SHUNT_ASSIGN_OR_RETURN(table, ReadBestKnown(path));
  }
  for (const auto& [fingerprint, record] : found) {
    Record& best = table.try_emplace(fingerprint, record).first->second;
    if (record.moves < best.moves) best = record;
  }
  // A line for each case, so that version control shows what changed.
  std::string text = absl::StrCat("{\"format\":", kBestKnownFormat, ",\"best_known\":[\n");
  const char* separator = " ";
  for (const auto& [fingerprint, best] : table) {
    absl::StrAppend(&text, std::exchange(separator, ","),
                    ToLine({{"fingerprint", fingerprint},
                            {"moves", best.moves},
                            {"case", best.case_name},
                            {"spec", best.spec}}));
  }
  SHUNT_RETURN_IF_ERROR(WriteFile(path, text + "]}\n"));
  return table;
}

}  // namespace shunt::io
