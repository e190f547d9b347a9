#include "tools/lab/running/builds.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/search/status_macros.h"
#include "io/files.h"
#include "io/stored/fingerprint.h"
#include "io/writing.h"

namespace shunt::lab {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxFolderEntries = 5000;

// Sorted, without what is hidden, cached or an experiment's. False if there are too many.
bool ListTree(const fs::path& folder, size_t most, std::vector<std::string>& paths) {
  std::error_code error;
  size_t seen = 0;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    std::error_code ignored;
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name == "__pycache__" ||
        fs::exists(entry->path() / "experiment.json", ignored)) {
      entry.disable_recursion_pending();
    } else if (++seen > most) {
      return false;
    } else if (entry->is_regular_file(ignored)) {
      paths.push_back(entry->path());
    }
  }
  std::ranges::sort(paths);
  return true;
}

}  // namespace

bool IsCode(const std::string& path) {
  const std::string ending = fs::path(path).extension();
  return access(path.c_str(), X_OK) == 0 ||
         absl::StrContains(
             " .class .jar .py .js .mjs .ts .so .dll .exe .rb .jl .lua .pl .sh .R .java .kt .cs "
             ".go .rs .c .cc .cpp .h .hpp ",
             " " + ending + " ");
}

Stamp Stamp::Of(const std::string& path) {
  struct stat info {};
  if (stat(path.c_str(), &info) != 0) return {};
  return {info.st_ino, info.st_size, info.st_ctim.tv_sec * 1'000'000'000 + info.st_ctim.tv_nsec};
}

Builds::Builds(std::string run_folder, Words scorer, std::vector<std::string> watched)
    : written_list_(fs::path(std::move(run_folder)) / "written-by-commands.txt"),
      scorer_(std::move(scorer)),
      watched_(std::move(watched)),
      written_(ReadWritten()) {}

absl::StatusOr<Build> Builds::Of(const Words& command) {
  Build build;
  for (const Words& words : {command, scorer_}) {
    if (words.empty()) continue;
    SHUNT_ASSIGN_OR_RETURN(const std::string program, FindProgram(words.front()));
    AddFile(program, build);
    AddNamedBy({words.begin() + 1, words.end()}, build);
  }
  for (const std::string& path : watched_) {
    if (std::error_code error; !fs::exists(path, error))
      return absl::NotFoundError(absl::StrCat("--watch ", path, ": there is no such file"));
    AddFile(path, build);
    AddFolder(path, /*only_code=*/false, build);
  }
  std::string all;
  for (const Build::File& file : build.files) all += file.fingerprint;
  build.id = io::Fingerprint(all);
  return build;
}

// A word may be a command itself, as after `sh -c`, or hold paths, as `--table=a:b` and `-Llib` do.
void Builds::AddNamedBy(const Words& words, Build& build, int depth) {
  for (const std::string& word : words) {
    AddNamed(word, build);
    if (word.starts_with('-') && word.size() > 2) AddNamed(word.substr(2), build);
    for (const absl::string_view part :
         absl::StrSplit(word, absl::ByAnyChar("=:,;@<|&()`*"), absl::SkipEmpty())) {
      if (part.size() < word.size()) AddNamed(std::string(absl::StripAsciiWhitespace(part)), build);
    }
    if (const absl::StatusOr<Words> inner = SplitWords(word);
        depth < 3 && inner.ok() && inner->size() > 1) {
      AddNamedBy(*inner, build, depth + 1);
    }
  }
}

void Builds::AddNamed(const std::string& name, Build& build) {
  if (name.empty()) return;
  AddFile(name, build);
  AddFolder(name, /*only_code=*/true, build);
  if (const absl::StatusOr<std::string> program = FindProgram(name); program.ok())
    AddFile(*program, build);
  // A Python module or a Java class is named without its ending, and the class has others beside
  // it.
  const fs::path module = absl::StrReplaceAll(name, {{".", "/"}});
  AddFile(module.string() + ".py", build);
  if (std::error_code error; fs::exists(module.string() + ".class", error)) {
    AddFile(module.string() + ".class", build);
    const fs::path folder = module.parent_path() / ".";
    for (const std::string& sibling : io::ListFiles(folder).value_or(Words())) {
      if (sibling.ends_with(".class")) AddFile(folder / sibling, build);
    }
  }
}

void Builds::AddFolder(const std::string& folder, bool only_code, Build& build) {
  if (std::error_code error; folder == "/" || !fs::is_directory(folder, error)) return;
  std::vector<std::string> paths;
  if (!ListTree(folder, only_code ? kMaxFolderEntries : std::numeric_limits<size_t>::max(),
                paths)) {
    warnings_.insert(
        folder + " is too large to be checked for changes; name what matters in it with --watch");
    return;
  }
  for (const std::string& path : paths) {
    if (!only_code || IsCode(path)) AddFile(path, build);
  }
}

void Builds::AddFile(const std::string& path, Build& build) {
  std::error_code error;
  // What lies behind /dev/stderr and its like is not the solver's.
  if (path.starts_with("/dev/std") || path.starts_with("/dev/fd/") || path.starts_with("/proc/") ||
      !fs::is_regular_file(path, error) ||
      std::ranges::count(build.files, path, &Build::File::path) > 0) {
    return;
  }
  if (written_.contains(path) && std::ranges::count(watched_, path) == 0) {
    warnings_.insert(path +
                     " is written by the command, so a change to it does not make a new build");
  } else {
    build.files.push_back({path, FingerprintOf(path)});
  }
}

std::string Builds::FingerprintOf(const std::string& path) {
  constexpr size_t kMaxBytes = size_t{256} << 20;
  const Stamp stamp = Stamp::Of(path);
  const std::lock_guard lock(mutex_);
  auto& [known_stamp, fingerprint] = fingerprints_[path];
  if (std::exchange(known_stamp, stamp) == stamp) return fingerprint;
  // A huge file is known by its size and its time instead.
  if (std::cmp_greater(stamp.size, kMaxBytes))
    return fingerprint = absl::StrCat(stamp.size, " ", stamp.changed_ns);
  const absl::StatusOr<std::string> bytes = io::ReadBytes(path == "-" ? "./-" : path, kMaxBytes);
  return fingerprint = bytes.ok() ? io::Fingerprint(*bytes) : "";
}

absl::Status Builds::CheckUnchanged(const Build& build) {
  for (const Build::File& file : build.files) {
    if (FingerprintOf(file.path) != file.fingerprint)
      return absl::CancelledError(file.path + " has changed, which makes a new build");
  }
  return absl::OkStatus();
}

std::set<std::string> Builds::ReadWritten() const {
  return absl::StrSplit(io::ReadBytes(written_list_).value_or(""), '\n', absl::SkipEmpty());
}

absl::Status Builds::NoteWritten(const std::string& path) const {
  std::set<std::string> paths = ReadWritten();
  paths.insert(path);
  return io::WriteFile(written_list_, absl::StrJoin(paths, "\n") + "\n");
}

}  // namespace shunt::lab
