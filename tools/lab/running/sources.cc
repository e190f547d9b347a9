#include "tools/lab/running/sources.h"

#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/stored/fingerprint.h"
#include "tools/lab/running/plan.h"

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

// Sorted, without what is hidden, cached or an experiment's.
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
  return bytes.ok() ? io::Fingerprint(*bytes) : absl::StrCat(TimeOfChange(path));
}

}  // namespace

int64_t TimeOfChange(const std::string& path) {
  struct stat info {};
  stat(path.c_str(), &info);
  return info.st_ctim.tv_sec * 1'000'000'000 + info.st_ctim.tv_nsec;
}

absl::StatusOr<Build> Sources::Of(const std::vector<Words>& commands,
                                  const std::vector<std::string>& watched) {
  Build build;
  std::set<std::string> seen;
  const auto add = [&](const std::string& path) {
    if (!seen.insert(path).second) return;
    build.files.push_back(path);
    build.fingerprint += FingerprintOf(path);
  };
  for (const Words& command : commands) {
    if (command.empty()) continue;
    SHUNT_ASSIGN_OR_RETURN(const std::string program, FindProgram(command.front()));
    add(program);
    for (const std::string& word : std::span(command).subspan(1)) {
      // A word may be a command itself, as after `sh -c`.
      Words parts = absl::StrSplit(word, absl::ByAnyChar(" =;|&()'\""), absl::SkipEmpty());
      parts.push_back(word);
      for (const std::string& part : parts) {
        if (const std::string path = FindProgram(part).value_or(part); IsProgramOrScript(path))
          add(path);
      }
    }
  }
  for (const std::string& path : watched) {
    std::error_code error;
    if (!fs::exists(path, error))
      return absl::NotFoundError(absl::StrCat("--watch ", path, ": there is no such file"));
    if (fs::is_regular_file(path, error)) add(path);
    std::ranges::for_each(FilesUnder(path), add);
  }
  build.fingerprint = io::Fingerprint(build.fingerprint);
  return build;
}

std::string Sources::FingerprintOf(const std::string& path) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = files_.try_emplace(path, File{"", TimeOfChange(path)});
  if (is_new) entry->second.fingerprint = PresentFingerprint(path);
  return entry->second.fingerprint;
}

void Sources::Expect(const std::string& path, const std::string& fingerprint) {
  const std::lock_guard lock(mutex_);
  files_[path] = {fingerprint};
}

absl::StatusOr<int> Sources::CountRewrites(const Build& build) {
  const std::lock_guard lock(mutex_);
  int rewrites = 0;
  for (const std::string& path : build.files) {
    File& file = files_.at(path);
    if (const int64_t changed = TimeOfChange(path); changed != file.changed) {
      if (PresentFingerprint(path) != file.fingerprint)
        return absl::Status(kProgramChanged, path + " has changed during the experiment");
      file = {file.fingerprint, changed, file.rewrites + 1};
    }
    rewrites += file.rewrites;
  }
  return rewrites;
}

}  // namespace shunt::lab
