#include "io/stored/best_known.h"

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "engine/search/status_macros.h"
#include "io/files.h"
#include "io/json.h"
#include "io/writing.h"

namespace shunt::io {

absl::StatusOr<BestKnown> ReadBestKnown(const std::string& path,
                                        const std::optional<Objective>& objective) {
  BestKnown table;
  std::string stored;
  SHUNT_RETURN_IF_ERROR(ReadVersioned(path, kBestKnownFormat, [&](const Json& json) {
    stored = json.value("objective", Objective().name());
    for (const Json& entry : json.at("best_known")) {
      const std::optional<double> value = ValueIn(entry);
      if (!value) throw std::range_error("expected a count, found null");
      Record& record =
          table[entry.at("fingerprint")] = {*value, entry.at("case"), entry.at("spec")};
      if (entry.contains("answer")) record.answer = entry["answer"].get<std::string>();
    }
  }));
  if (!objective || stored == objective->name()) return table;
  return absl::FailedPreconditionError(absl::StrCat(
      path, ": its objective is '", stored, "', not '", objective->name(), "'; use another table"));
}

absl::StatusOr<BestKnown> UpdateBestKnown(const std::string& path, const Objective& objective,
                                          const BestKnown& found) {
  // The file itself is replaced, so it cannot hold the lock.
  SHUNT_ASSIGN_OR_RETURN(const Descriptor lock, Lock(path + ".lock"));
  BestKnown table;
  if (std::error_code error; std::filesystem::exists(path, error)) {
    SHUNT_ASSIGN_OR_RETURN(table, ReadBestKnown(path, objective));
  }
  for (const auto& [fingerprint, record] : found) {
    Record& best = table.try_emplace(fingerprint, record).first->second;
    const bool adds_answer = record.value == best.value && record.answer && !best.answer;
    if (objective.Better(record.value, best.value) || adds_answer) best = record;
  }
  // A line for each case, so that version control shows what changed.
  std::string text = absl::StrCat(R"({"format":)", kBestKnownFormat, R"(,"objective":")",
                                  objective.name(), R"(","best_known":[)", "\n");
  const char* separator = " ";
  for (const auto& [fingerprint, best] : table) {
    Json entry = {{"fingerprint", fingerprint},
                  {objective.noun(), ValueToJson(best.value)},
                  {"case", best.case_name},
                  {"spec", best.spec}};
    if (best.answer) entry["answer"] = *best.answer;
    absl::StrAppend(&text, std::exchange(separator, ","), ToLine(entry));
  }
  SHUNT_RETURN_IF_ERROR(WriteFile(path, text + "]}\n"));
  return table;
}

}  // namespace shunt::io
