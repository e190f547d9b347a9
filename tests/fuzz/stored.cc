// Run logs, a run folder's settings and best-known tables, in the current folder.

#include <cstdio>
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
  const std::string here = ".";
  const io::Warn ignore = [](const std::string& /*warning*/) {};
  // The bytes can be only one kind of file, and a damaged one would hide the others.
  std::remove("versions.json");
  for (const char* file : {"conclusion.json", "versions.json"}) {
    if (!io::WriteFile(file, bytes).ok()) std::abort();
    if (!lab::Archive::Read({&here, 1}, ignore).ok()) std::remove(file);
  }
  const auto archive = lab::Archive::Read({&here, 1}, ignore);
  if (!archive.ok()) return 0;
  const auto summary = lab::Summary::Of(
      archive->results, lab::Question::Of(*archive, here, {}, false, ignore).value());
  for (const char* format : {"text", "markdown", "csv", "runs-csv", "html"}) {
    if (!summary.ok() || !lab::Report(*summary, format).ok()) std::abort();
  }
  return 0;
}
