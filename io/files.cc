#include "io/files.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"

namespace shunt::io {
namespace {

namespace fs = std::filesystem;
using FileInfo = struct stat;

bool AwaitInput(int descriptor, int milliseconds) {
  pollfd request{descriptor, POLLIN, 0};
  return poll(&request, 1, milliseconds) > 0;
}

// The first read of a new file would write its access time, which only its owner may skip.
[[gnu::hot]] int OpenToRead(const std::string& path) {
  if (path == kStandardStream) return dup(STDIN_FILENO);
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOATIME);
  return file < 0 && errno == EPERM ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : file;
}

[[gnu::hot]] absl::StatusOr<std::string> Read(
    const std::string& path, size_t max_bytes,
    absl::FunctionRef<bool(const std::string&)> is_whole) {
  // No board that is answered early is larger, and this keeps a slow pipe from costing its square.
  constexpr size_t kMaxEarlyBytes = 256 << 10;
  constexpr size_t kChunk = 64 << 10;
  const std::string name = NameOfInput(path);
  const int file = OpenToRead(path);
  if (file < 0) return FileError(name, "read");
  const Descriptor closer(file);
  FileInfo info{};
  // Not fstat, whose empty path lies on a page of libc that nothing else has touched yet.
  const char no_path = '\0';
  const bool regular = fstatat(file, &no_path, &info, AT_EMPTY_PATH) == 0 && S_ISREG(info.st_mode);

  std::string bytes(regular ? std::min<size_t>(info.st_size, max_bytes) + 1 : kChunk, '\0');
  for (size_t size = 0; size <= max_bytes;) {
    if (!regular && !AwaitInput(file, 0)) {
      if (size <= kMaxEarlyBytes && is_whole(bytes.substr(0, size))) return bytes.erase(size);
      if (!AwaitInput(file, -1)) return FileError(name, "read");
    }
    if (size == bytes.size()) bytes.resize(size + kChunk);
    const ssize_t got = read(file, &bytes[size], bytes.size() - size);
    if (got < 0) return FileError(name, "read");
    size += got;
    // One byte more than the file had was asked for, so it has not grown.
    if (got == 0 || (regular && std::cmp_equal(size, info.st_size) && size <= max_bytes)) {
      bytes.resize(size);
      return bytes;
    }
  }
  const std::string limit = max_bytes >= 1 << 20 ? absl::StrCat(max_bytes >> 20, " MB")
                                                 : absl::StrCat(max_bytes >> 10, " KB");
  return absl::InvalidArgumentError(absl::StrCat(name, ": the file is larger than ", limit));
}

}  // namespace

[[gnu::hot, gnu::flatten]] std::string NameOfInput(const std::string& path) {
  return path == kStandardStream ? "stdin" : path;
}

absl::Status FileError(absl::string_view path, absl::string_view action) {
  return absl::UnavailableError(
      absl::StrCat(path, ": cannot ", action, ": ", std::generic_category().message(errno)));
}

absl::StatusOr<std::string> ReadBytes(const std::string& path, size_t max_bytes) {
  return Read(path, max_bytes, [](const std::string& /*so_far*/) { return false; });
}

absl::StatusOr<Text> ReadText(const std::string& path, const Capacity& capacity) {
  SHUNT_ASSIGN_OR_RETURN(std::string bytes, ReadBytes(path, capacity.bytes));
  return Text::Decode(NameOfInput(path), std::move(bytes), capacity);
}

[[gnu::hot]] absl::StatusOr<std::string> ReadUntilWhole(
    const std::string& path, absl::FunctionRef<bool(const Text&)> is_whole) {
  const auto ends_here = [&](const std::string& so_far) {
    const absl::StatusOr<Text> text = Text::Decode(path, so_far);
    return text.ok() && is_whole(*text);
  };
  return Read(path, kMaxFileBytes, ends_here);
}

int64_t TimeOfChange(const std::string& path) {
  FileInfo info{};
  stat(path.c_str(), &info);
  return info.st_ctim.tv_sec * 1'000'000'000 + info.st_ctim.tv_nsec;
}

absl::Status MakeFolder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  errno = error.value();
  return error ? FileError(path, "make the folder") : absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> ListFiles(const std::string& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code broken_link;
    std::string name = entry->path().filename();
    if (!name.starts_with('.') && !entry->is_directory(broken_link))
      names.push_back(std::move(name));
  }
  errno = error.value();
  if (error) return FileError(folder, "list");
  std::ranges::sort(names);
  return names;
}

absl::StatusOr<Descriptor> Lock(const std::string& path, bool shared,
                                const std::function<bool()>& keeps_waiting) {
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  // A lock holds no data, and whoever may use the folder must be able to take it.
  if (!file.is_open() && errno == EACCES)
    file = Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) return FileError(path, "write");
  if (FileInfo info{}; fstat(file.get(), &info) == 0 && info.st_size == 0) fchmod(file.get(), 0666);
  const int kind = shared ? LOCK_SH : LOCK_EX;
  if (flock(file.get(), kind | LOCK_NB) == 0) return file;
  // Some cluster file systems have no locks. The caller's files are safe even so.
  if (errno == ENOLCK || errno == ENOSYS || errno == EOPNOTSUPP) return file;
  // NFS gives an exclusive lock only to a process that may write the file.
  if (errno == EBADF) errno = EACCES;
  if (errno != EWOULDBLOCK) return FileError(path, "lock");
  // A blocking wait would miss a signal that came just before it.
  while (flock(file.get(), keeps_waiting ? kind | LOCK_NB : kind) != 0) {
    if (errno != EWOULDBLOCK || !keeps_waiting) return FileError(path, "lock");
    if (!keeps_waiting()) return absl::CancelledError(path + ": it is still locked");
    usleep(20'000);
  }
  return file;
}

}  // namespace shunt::io
