#include "tools/lab/process/subprocess.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/status_macros.h"
#include "io/descriptor.h"
#include "io/files.h"
#include "tools/games/solve_and_check.h"
#include "tools/lab/process/machine.h"
#include "tools/lab/process/supervisor.h"

namespace shunt::lab {
namespace {

using End = Execution::End;

// Our ends of the program's three streams, and of the supervisor's socket.
using Streams = std::array<io::Descriptor, 4>;

absl::StatusOr<pid_t> SpawnSupervisor(const Launch& launch, Streams& ours) {
  SHUNT_ASSIGN_OR_RETURN(const std::string program, FindProgram(launch.command.front()));
  Words words = {kSupervisorName, launch.overlay, program};
  words.insert(words.end(), launch.command.begin(), launch.command.end());
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
  Streams theirs;
  for (int stream = 0; stream < 4; ++stream) {
    std::array<int, 2> ends{};
    if ((stream == kSupervisorSocket
             ? socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data())
             : pipe2(ends.data(), O_CLOEXEC)) != 0) {
      return io::FileError(program, "start");
    }
    theirs[stream] = io::Descriptor(ends[stream == STDIN_FILENO ? 0 : 1]);
    ours[stream] = io::Descriptor(ends[stream == STDIN_FILENO ? 1 : 0]);
    if (stream != kSupervisorSocket) fcntl(ours[stream].get(), F_SETFL, O_NONBLOCK);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 4; ++stream)
    posix_spawn_file_actions_adddup2(&actions, theirs[stream].get(), stream);
  sigset_t ignored;
  sigemptyset(&ignored);
  for (const int signal : {SIGPIPE, SIGXFSZ, SIGCHLD}) sigaddset(&ignored, signal);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &ignored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  pid_t supervisor = 0;
  const int error =
      posix_spawn(&supervisor, kOwnProgram, &actions, &attributes, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  errno = error;
  if (error != 0) return io::FileError(program, "start");
  return supervisor;
}

// Returns whether it read anything.
bool ReadSome(io::Descriptor& stream, std::string& into) {
  std::array<char, 1 << 16> buffer;
  const ssize_t got = stream.is_open() ? read(stream.get(), buffer.data(), buffer.size()) : 0;
  if (got > 0) into.append(buffer.data(), got);
  if (got == 0) stream.Close();
  return got > 0;
}

// Feeds and drains one program, and holds it to its limits.
class Monitor {
 public:
  Monitor(const Launch& launch, pid_t supervisor, Streams& streams)
      : launch_(launch), supervisor_(supervisor), streams_(streams), input_(launch.input) {}

  // Returns nothing if the program could not be started.
  std::optional<Execution> Run() && {
    if (!Listen(0)) return std::nullopt;
    while (run_.end == End::kExited && !IsOver()) Step();
    EndLine();
    shutdown(streams_[kSupervisorSocket].get(), SHUT_WR);
    while (Listen(0)) {
    }
    run_.cpu_seconds = news_.cpu_seconds;
    run_.peak_mb = std::max(run_.peak_mb, news_.peak_mb);
    run_.code = WIFEXITED(news_.status) ? WEXITSTATUS(news_.status) : WTERMSIG(news_.status);
    if (run_.end == End::kExited && !WIFEXITED(news_.status)) run_.end = End::kKilled;
    if (run_.end <= End::kKilled && launch_.memory_mb && run_.peak_mb > *launch_.memory_mb)
      run_.end = End::kOverMemory;
    return std::move(run_);
  }

 private:
  static constexpr size_t kErrorBytesKept = 64 << 10;
  // A step takes milliseconds, however busy the machine is.
  static constexpr double kStallSeconds = 1;
  static constexpr double kIdleSeconds = 1;
  static constexpr double kSecondsBetweenLooks = 0.02;

  // Returns whether there was news.
  bool Listen(int flags) {
    ssize_t got = 0;
    do {
      got = recv(streams_[kSupervisorSocket].get(), &news_, sizeof(news_), flags);
    } while (got < 0 && errno == EINTR);
    // The program dies with its supervisor.
    if (got == 0 && !news_.has_ended)
      news_ = {news_.start, search::Clock::now(), true, false, SIGKILL};
    return got > 0;
  }

  [[nodiscard]] bool IsOver() const {
    return news_.has_ended && ((!streams_[1].is_open() && !streams_[2].is_open()) ||
                               elapsed_ > last_active_ + kIdleSeconds);
  }

  void Step() {
    WriteInput();
    const bool more_output = ReadSome(streams_[1], run_.output);
    const bool more = ReadErrors() || more_output;
    if (!more && !IsOver()) {
      std::array<pollfd, 4> events;
      for (int stream = 0; stream < 4; ++stream)
        events[stream] = {streams_[stream].get(), stream == 0 ? int16_t{POLLOUT} : int16_t{POLLIN}};
      poll(events.data(), news_.has_ended ? 3 : 4, 5);
    }
    const bool was_running = !news_.has_ended;
    if (was_running) Listen(MSG_DONTWAIT);
    const double before = std::exchange(elapsed_, games::SecondsSince(news_.start));
    run_.stalled |= elapsed_ - before > kStallSeconds;
    const bool busy = elapsed_ >= next_look_ && Look();
    if (was_running || more || busy) last_active_ = elapsed_;
    if (!news_.has_ended || (!was_running && news_.left_others && (more || busy))) {
      run_.seconds = elapsed_;
    } else if (was_running) {
      run_.seconds = std::chrono::duration<double>(news_.end - news_.start).count();
    }
    HoldToLimits();
  }

  void HoldToLimits() {
    if (run_.seconds > launch_.seconds + launch_.grace) {
      run_.end = End::kTimedOut;
    } else if (run_.seconds > launch_.seconds && !std::exchange(run_.is_late, true)) {
      for (const pid_t process : DescendantsOf(supervisor_)) kill(process, SIGTERM);
    }
    if (launch_.memory_mb && run_.peak_mb > *launch_.memory_mb) run_.end = End::kOverMemory;
    if (run_.output.size() > launch_.output_bytes) run_.end = End::kFlooded;
    if (launch_.cancelled != nullptr && *launch_.cancelled) run_.end = End::kCancelled;
  }

  // Returns whether any process is busy.
  bool Look() {
    const TreeState tree = LookBelow(supervisor_, run_.peak_mb);
    run_.peak_mb = std::max(run_.peak_mb, tree.peak_mb);
    // Counting shared pages takes a while, and must stay a small part of the run.
    const double now = games::SecondsSince(news_.start);
    next_look_ = now + std::clamp(20 * (now - elapsed_), kSecondsBetweenLooks, kIdleSeconds / 4);
    return tree.busy;
  }

  void WriteInput() {
    if (!streams_[0].is_open()) return;
    const ssize_t written = write(streams_[0].get(), input_.data(), input_.size());
    if (written > 0) input_.remove_prefix(written);
    if (input_.empty() || (written < 0 && errno == EPIPE)) streams_[0].Close();
  }

  // Splits stderr into lines as it comes. Of the stream, and of a long line, the end is kept.
  bool ReadErrors() {
    const auto keep_end = [](std::string& text) {
      text.erase(0, text.size() - std::min(text.size(), kErrorBytesKept));
    };
    const size_t old_size = run_.last_errors.size();
    if (!ReadSome(streams_[2], run_.last_errors)) return false;
    for (const char character : absl::string_view(run_.last_errors).substr(old_size)) {
      if (character == '\n' || character == '\r') {
        EndLine();
      } else {
        line_ += character;
      }
    }
    keep_end(line_);
    keep_end(run_.last_errors);
    return true;
  }

  void EndLine() {
    if (launch_.on_error_line && !line_.empty()) launch_.on_error_line(line_);
    line_.clear();
  }

  const Launch& launch_;
  pid_t supervisor_;
  Streams& streams_;
  absl::string_view input_;
  SupervisorNews news_;
  Execution run_;
  std::string line_;
  // In seconds from the start.
  double elapsed_ = 0;
  double last_active_ = 0;
  double next_look_ = kSecondsBetweenLooks / 4;
};

}  // namespace

std::string Execution::DescribeEnd() const {
  if (end == End::kTimedOut) return absl::StrFormat("it was stopped after %.2g s", seconds);
  if (end == End::kOverMemory) return absl::StrFormat("it took %.0f MB", peak_mb);
  if (end == End::kFlooded) return absl::StrCat("it wrote over ", output.size() >> 20, " MB");
  return absl::StrCat(end == End::kExited ? "exit code " : "signal ", code);
}

absl::StatusOr<Execution> Execute(const Launch& launch) {
  Streams streams;
  SHUNT_ASSIGN_OR_RETURN(const pid_t supervisor, SpawnSupervisor(launch, streams));
  std::optional<Execution> run = Monitor(launch, supervisor, streams).Run();
  int status = 0;
  while (waitpid(supervisor, &status, 0) < 0 && errno == EINTR) {
  }
  if (run) return *std::move(run);
  if (WIFEXITED(status) && WEXITSTATUS(status) == kOverlayRefused)
    return absl::PermissionDeniedError("the kernel refused an overlay of the working folder");
  return absl::UnavailableError(launch.command.front() + ": the system refused to start it");
}

}  // namespace shunt::lab
