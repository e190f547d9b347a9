#include "io/writing.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <optional>
#include <system_error>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/files.h"

namespace shunt::io {
namespace {

namespace fs = std::filesystem;
using FileInfo = struct stat;

std::optional<FileInfo> InfoOf(const std::string& path) {
  FileInfo info{};
  return stat(path.c_str(), &info) == 0 ? std::optional(info) : std::nullopt;
}

bool IsSame(const FileInfo& a, const FileInfo& b) {
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool IsOpenAs(const FileInfo& file, int descriptor) {
  FileInfo open{};
  return fstat(descriptor, &open) == 0 && IsSame(file, open);
}

struct Destination {
  fs::path path;  // What the links name, even if that does not exist yet, so that they survive.
  std::optional<FileInfo> old;
  std::optional<int> descriptor;  // Set if the path names a descriptor of this process.
  bool is_replaced = false;       // Whether the file is replaced, and not written into.
};

Destination DestinationOf(const std::string& path) {
  constexpr int kMaxLinks = 40;
  if (path == kStandardStream) return {.descriptor = STDOUT_FILENO};
  Destination to{path, InfoOf(path)};
  std::error_code error;
  for (int links = 0; links < kMaxLinks && fs::is_symlink(to.path, error); ++links) {
    const fs::path folder = fs::canonical(to.path.parent_path() / ".", error);
    if (folder.filename() == "fd" && folder.native().starts_with("/proc/")) {
      if (int number = 0; fs::equivalent(folder, "/proc/self/fd", error) &&
                          absl::SimpleAtoi(to.path.filename().native(), &number))
        to.descriptor = number;
      return to;
    }
    to.path = folder / fs::read_symlink(to.path, error);
  }
  if (to.old && IsOpenAs(*to.old, STDOUT_FILENO)) to.descriptor = STDOUT_FILENO;
  to.is_replaced = !to.descriptor && (!to.old || S_ISREG(to.old->st_mode));
  return to;
}

// A file system that cannot be synchronised says EINVAL, and nothing more can be done on it.
bool Sync(int file) { return fsync(file) == 0 || errno == EINVAL; }

// Closes the file, whatever happens.
bool WriteAndClose(int file, absl::string_view bytes, bool syncs = false) {
  const bool written = WriteAll(file, bytes) && (!syncs || Sync(file));
  const int cause = errno;
  if (close(file) != 0) return false;
  errno = cause;
  return written;
}

bool Append(const fs::path& path, absl::string_view bytes) {
  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC | O_APPEND);
  return file >= 0 && WriteAndClose(file, bytes);
}

// Claims all the room first and cuts the file last, so a full disk leaves it as it was.
bool WriteOver(const fs::path& path, absl::string_view bytes, bool syncs) {
  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  const auto size = static_cast<off_t>(bytes.size());
  if (file < 0) return false;
  const bool has_room =
      size == 0 || fallocate(file, FALLOC_FL_KEEP_SIZE, 0, size) == 0 || errno == EOPNOTSUPP;
  const bool written =
      has_room && WriteAll(file, bytes) && ftruncate(file, size) == 0 && (!syncs || Sync(file));
  return close(file) == 0 && written;
}

absl::Status Replace(const std::string& name, const Destination& to, absl::string_view bytes,
                     int mode, bool syncs) {
  fs::path draft;
  int file = -1;
  for (int attempt = 0; file < 0; ++attempt) {
    draft = to.path.parent_path() / absl::StrCat(".shunt-", gettid(), "-", attempt, ".tmp");
    file = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file < 0 && errno != EEXIST) return FileError(name, "write");
  }
  if (to.old) fchmod(file, to.old->st_mode & 0777);
  // Only root can give a file away, so others write over it once the draft is whole. If that fails,
  // the draft takes its place after all: the contents matter more than the owner.
  const bool in_place = to.old && fchown(file, to.old->st_uid, to.old->st_gid) != 0 &&
                        to.old->st_uid != geteuid() && access(to.path.c_str(), W_OK) == 0;
  const bool done =
      WriteAndClose(file, bytes, syncs) && ((in_place && WriteOver(to.path, bytes, syncs)) ||
                                            rename(draft.c_str(), to.path.c_str()) == 0);
  absl::Status status = done ? absl::OkStatus() : FileError(name, "write");
  if (!done || in_place) unlink(draft.c_str());
  return status;
}

// Sets errno to what renaming over the path would, which `access` does not foresee.
bool CanReplace(const fs::path& path) {
  const fs::path folder = path.parent_path() / ".";
  struct statx file {};
  if (access(folder.c_str(), W_OK | X_OK) != 0) return false;
  if (statx(AT_FDCWD, path.c_str(), AT_SYMLINK_NOFOLLOW, STATX_UID | STATX_TYPE, &file) != 0) {
    // A missing descriptor is missing from a folder in which nothing can be made.
    std::error_code error;
    const bool absent = errno == ENOENT && !fs::equivalent(folder, "/proc/self/fd", error);
    if (errno == ENOENT) errno = EBADF;
    return absent;
  }
  const FileInfo parent = InfoOf(folder).value_or(FileInfo{});
  const uid_t user = geteuid();
  const bool is_guarded =
      (parent.st_mode & S_ISVTX) != 0 && user != 0 && user != file.stx_uid && user != parent.st_uid;
  errno = 0;
  if (is_guarded || (file.stx_attributes & STATX_ATTR_APPEND) != 0) errno = EPERM;
  if ((file.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0) errno = EBUSY;
  if (S_ISLNK(file.stx_mode)) errno = ELOOP;
  return errno == 0;
}

}  // namespace

bool WriteAll(int descriptor, absl::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {
      pollfd request{descriptor, POLLOUT, 0};
      poll(&request, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

std::string BehindLinks(const std::string& path) { return DestinationOf(path).path; }

absl::Status WriteFile(const std::string& path, absl::string_view bytes, int mode) {
  const Destination to = DestinationOf(path);
  if (to.is_replaced) return Replace(path, to, bytes, mode, /*syncs=*/false);
  if (to.descriptor ? WriteAll(*to.descriptor, bytes) : Append(path, bytes))
    return absl::OkStatus();
  return FileError(path == kStandardStream ? "stdout" : path, "write");
}

absl::Status StoreFile(const std::string& path, absl::string_view bytes, int mode) {
  const Destination to = DestinationOf(path);
  if (!to.is_replaced) return WriteFile(path, bytes, mode);
  SHUNT_RETURN_IF_ERROR(Replace(path, to, bytes, mode, /*syncs=*/true));
  const Descriptor folder(open((to.path.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC));
  return !folder.is_open() || Sync(folder.get()) ? absl::OkStatus() : FileError(path, "write");
}

absl::Status CheckWritable(const std::string& path, const std::string& input) {
  if (path == kStandardStream) return absl::OkStatus();
  const Destination to = DestinationOf(path);
  if (to.old && S_ISREG(to.old->st_mode)) {
    const std::optional<FileInfo> source = InfoOf(input);
    if (input == kStandardStream ? IsOpenAs(*to.old, STDIN_FILENO)
                                 : source && IsSame(*to.old, *source))
      return absl::InvalidArgumentError(absl::StrCat(path, ": the output would replace the input"));
  }
  if (to.descriptor) {
    errno = EBADF;
    if ((fcntl(*to.descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY) return FileError(path, "write");
  } else if (to.old) {
    errno = EISDIR;
    if (S_ISDIR(to.old->st_mode) || access(path.c_str(), W_OK) != 0)
      return FileError(path, "write");
  }
  return !to.is_replaced || CanReplace(to.path) ? absl::OkStatus() : FileError(path, "write");
}

}  // namespace shunt::io
