#include "tools/lab/running/sources.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/stored/identity.h"
#include "tools/lab/process/stop.h"
#include "tools/lab/process/subprocess.h"

namespace shunt::lab {
namespace {

namespace fs = std::filesystem;

bool IsProgramOrScript(const std::string& path) {
  if (std::error_code error; path.starts_with("/dev/") || !fs::is_regular_file(path, error))
    return false;
  std::string start(4, '\0');
  std::ifstream(path).read(start.data(), std::ssize(start));
  return start == "\177ELF" || start.starts_with("#!") ||
         absl::StrContains(
             " .awk .class .dll .exe .go .jar .java .jl .js .lua .mjs .php .pl .py .R .rb .sh .ts ",
             " " + fs::path(path).extension().string() + " ");
}

// Lists the files in order, without those that are hidden, cached or an experiment's.
std::set<std::string> FilesUnder(const fs::path& folder) {
  std::set<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name == "__pycache__" || io::RunFolder::Exists(entry->path())) {
      entry.disable_recursion_pending();
    } else if (std::error_code broken_link; entry->is_regular_file(broken_link)) {
      paths.insert(entry->path());
    }
  }
  return paths;
}

// A huge file is known by its time instead of its contents.
std::string PresentFingerprint(const std::string& path) {
  const absl::StatusOr<std::string> bytes = io::ReadBytes(fs::absolute(path), size_t{256} << 20);
  return bytes.ok() ? io::Fingerprint(*bytes) : absl::StrCat(io::TimeOfChange(path));
}

}  // namespace

Words PathsNamedIn(const Words& command) {
  Words paths;
  for (const std::string& word : command) {
    // A word may be a command itself, as after `sh -c`.
    for (const absl::string_view part :
         absl::StrSplit(word, absl::ByAnyChar(" =;|&()'\""), absl::SkipEmpty()))
      paths.emplace_back(part);
    paths.push_back(word);
  }
  return paths;
}

absl::StatusOr<Words> Sources::FilesOf(const Words& command) {
  if (const std::lock_guard lock(mutex_); files_of_commands_.contains(command))
    return files_of_commands_.at(command);
  Words files;
  std::set<std::string> seen;
  const auto add = [&](const std::string& path) {
    if (seen.insert(path).second) files.push_back(path);
  };
  for (const Words& words : {command, scorer_}) {
    if (words.empty()) continue;
    SHUNT_ASSIGN_OR_RETURN(const std::string program, FindProgram(words.front()));
    add(program);
    for (const std::string& part : PathsNamedIn({words.begin() + 1, words.end()})) {
      if (const std::string path = FindProgram(part).value_or(part); IsProgramOrScript(path))
        add(path);
    }
  }
  for (const std::string& path : watched_) {
    std::error_code error;
    if (!fs::exists(path, error))
      return absl::NotFoundError(absl::StrCat("--watch ", path, ": there is no such file"));
    if (fs::is_regular_file(path, error)) add(path);
    std::ranges::for_each(FilesUnder(path), add);
  }
  for (const std::string& path : files) FingerprintOf(path);
  const std::lock_guard lock(mutex_);
  return files_of_commands_[command] = std::move(files);
}

absl::StatusOr<std::string> Sources::FingerprintOfAll(const Words& command) {
  SHUNT_ASSIGN_OR_RETURN(const Words files, FilesOf(command));
  std::string fingerprints;
  for (const std::string& path : files) fingerprints += FingerprintOf(path);
  return io::Fingerprint(fingerprints);
}

absl::StatusOr<std::string> Sources::BuildOf(const Solver& solver) {
  return solver.is_command() ? FingerprintOfAll(solver.Filled()) : FingerprintOf(kOwnProgram);
}

absl::StatusOr<std::string> Sources::BuildOfScorer() { return FingerprintOfAll({}); }

std::vector<std::pair<std::string, std::string>> Sources::Fingerprints() {
  const std::lock_guard lock(mutex_);
  std::vector<std::pair<std::string, std::string>> fingerprints;
  fingerprints.reserve(files_.size());
  for (const auto& [path, file] : files_) fingerprints.emplace_back(path, file.fingerprint);
  return fingerprints;
}

std::string Sources::FingerprintOf(const std::string& path) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = files_.try_emplace(path, File{"", io::TimeOfChange(path)});
  if (is_new) entry->second.fingerprint = PresentFingerprint(path);
  return entry->second.fingerprint;
}

void Sources::Expect(const std::string& path, const std::string& fingerprint) {
  const std::lock_guard lock(mutex_);
  files_[path] = {fingerprint};
}

absl::StatusOr<int> Sources::CountRewrites(const Solver& solver) {
  if (!solver.is_command()) return 0;
  SHUNT_ASSIGN_OR_RETURN(const Words files, FilesOf(solver.Filled()));
  const std::lock_guard lock(mutex_);
  int rewrites = 0;
  for (const std::string& path : files) {
    File& file = files_.at(path);
    if (const int64_t changed = io::TimeOfChange(path); changed != file.changed) {
      if (PresentFingerprint(path) != file.fingerprint)
        return Stopped(Stop::kProgramChanged, path + " has changed during the experiment");
      file = {file.fingerprint, changed, file.rewrites + 1};
    }
    rewrites += file.rewrites;
  }
  return rewrites;
}

}  // namespace shunt::lab
