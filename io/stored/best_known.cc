#include "io/stored/best_known.h"

#include <filesystem>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/encoding.h"
#include "io/files.h"
#include "io/json.h"
#include "io/writing.h"

namespace shunt::io {
namespace {

Record RecordIn(const Json& entry) {
  const std::optional<double> value = ValueIn(entry);
  if (!value) throw std::range_error("expected a count, found null");
  Record record = {*value, entry.at("case"), entry.at("spec")};
  if (entry.contains("answer")) record.answer = entry["answer"].get<std::string>();
  if (entry.contains("answer_base64") &&
      !absl::Base64Unescape(entry["answer_base64"].get<std::string>(), &record.answer.emplace())) {
    throw std::range_error("an answer is not in Base64");
  }
  return record;
}

// A line for each case, so that version control shows what changed.
std::string TableToText(const BestKnownTable& table) {
  std::string text = ToLine({{"format", kBestKnownFormat},
                             {"objective", table.objective.name()},
                             {"scorer", table.scorer},
                             {"judges", table.judges}});
  text.replace(text.rfind('}'), 1, R"(,"best_known":[)");
  const char* separator = " ";
  for (const auto& [fingerprint, best] : table.records) {
    Json entry = {{"fingerprint", fingerprint},
                  {table.objective.noun(), ValueToJson(best.value)},
                  {"case", best.case_name},
                  {"spec", best.spec}};
    if (best.answer && ValidUtf8(*best.answer) == *best.answer) {
      entry["answer"] = *best.answer;
    } else if (best.answer) {
      entry["answer_base64"] = absl::Base64Escape(*best.answer);
    }
    absl::StrAppend(&text, std::exchange(separator, ","), ToLine(entry));
  }
  return text + "]}\n";
}

}  // namespace

bool BestKnownTable::LooksJudgedBy(const std::string& other_scorer, const Judge& judge) const {
  return records.empty() || judges.empty() ||
         (judge.files.empty() ? other_scorer == scorer : judges.contains(judge.files));
}

absl::Status BestKnownTable::Refusal(const std::string& path) const {
  const std::string source = scorer.empty() ? "are the solvers' own, with no --scorer"
                                            : "were given by --scorer '" + scorer + "'";
  return absl::FailedPreconditionError(
      absl::StrCat(path, ": its values ", source,
                   ", and these runs are not scored in the same way; use another table"));
}

absl::StatusOr<BestKnownTable> ReadBestKnown(const std::string& path,
                                             const std::optional<Objective>& objective) {
  BestKnownTable table{objective.value_or(Objective())};
  std::string stored;
  SHUNT_RETURN_IF_ERROR(ReadVersioned(path, kBestKnownFormat, [&](const Json& json) {
    stored = json.value("objective", Objective().name());
    table.scorer = json.value("scorer", "");
    table.judges = json.value("judges", table.judges);
    for (const Json& entry : json.at("best_known"))
      table.records[entry.at("fingerprint")] = RecordIn(entry);
  }));
  if (!objective || stored == objective->name()) return table;
  return absl::FailedPreconditionError(absl::StrCat(
      path, ": its objective is '", stored, "', not '", objective->name(), "'; use another table"));
}

absl::StatusOr<BestKnown> UpdateBestKnown(const std::string& path, const Objective& objective,
                                          absl::FunctionRef<absl::Status(BestKnownTable&)> change) {
  // The file itself is replaced, so it cannot hold the lock. Every link to it leads to one lock.
  SHUNT_ASSIGN_OR_RETURN(const Descriptor lock, Lock(BehindLinks(path) + ".lock"));
  BestKnownTable table{objective};
  if (std::error_code error; std::filesystem::exists(path, error)) {
    SHUNT_ASSIGN_OR_RETURN(table, ReadBestKnown(path, objective));
  }
  SHUNT_RETURN_IF_ERROR(change(table));
  SHUNT_RETURN_IF_ERROR(StoreFile(path, TableToText(table)));
  return std::move(table.records);
}

}  // namespace shunt::io
