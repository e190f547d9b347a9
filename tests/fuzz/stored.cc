// Run logs, a run folder's settings and best-known tables, in the current folder.

#include <array>
#include <cstdlib>
#include <string>

#include "io/stored/best_known.h"
#include "io/writing.h"
#include "tools/lab/reports/report.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace io = shunt::io;
  namespace lab = shunt::lab;
  const std::string bytes(data, data + size);
  if (!io::WriteFile("experiment.json", bytes).ok() || !io::WriteFile("runs-1.jsonl", bytes).ok())
    std::abort();
  io::ReadBestKnown("experiment.json").IgnoreError();
  io::RunFolder::Open(".").IgnoreError();
  if (!io::WriteFile("experiment.json", R"({"format":1,"settings":{}})").ok()) std::abort();
  if (!io::WriteFile("conclusion.json", bytes).ok()) std::abort();
  lab::Results results;
  auto selection =
      LoadFolders(std::array<std::string, 1>{"."}, results, [](const std::string& /*warning*/) {});
  if (!selection.ok()) return 0;
  const std::optional<lab::Findings> sweep =
      LoadConclusion(".", results, *selection).value_or(std::nullopt);
  const auto summary =
      lab::Summary::Of(results, {sweep ? sweep->search : *selection, sweep ? &*sweep : nullptr});
  for (const char* format : {"text", "markdown", "csv", "runs-csv", "html"}) {
    if (!summary.ok() || !lab::Report(*summary, format).ok()) std::abort();
  }
  return 0;
}
