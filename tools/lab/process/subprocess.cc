#include "tools/lab/process/subprocess.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/search/status_macros.h"
#include "io/descriptor.h"
#include "io/files.h"
#include "io/writing.h"
#include "tools/games/solve_and_check.h"
#include "tools/lab/process/machine.h"
#include "tools/lab/process/watchdog.h"

namespace shunt::lab {
namespace {

using End = Execution::End;

constexpr size_t kErrorBytesKept = 64 << 10;
// The loop below looks every few milliseconds, however busy the machine is.
constexpr double kStallSeconds = 1;
constexpr double kSecondsBetweenLooks = 0.02;

// The parent's ends of the child's three streams.
using Streams = std::array<io::Descriptor, 3>;

absl::StatusOr<pid_t> Spawn(const Launch& launch, Streams& ours, WatchedGroup& watched) {
  Words command = launch.command;
  SHUNT_ASSIGN_OR_RETURN(const std::string found, FindProgram(command.front()));
  const std::string program =
      launch.folder.empty() ? found : std::filesystem::absolute(found).string();
  std::vector<char*> argv(command.size() + 1);
  std::ranges::transform(command, argv.begin(), [](std::string& word) { return word.data(); });
  Streams theirs;
  for (int stream = 0; stream < 3; ++stream) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return io::FileError(program, "start");
    theirs[stream] = io::Descriptor(ends[stream == STDIN_FILENO ? 0 : 1]);
    ours[stream] = io::Descriptor(ends[stream == STDIN_FILENO ? 1 : 0]);
    fcntl(ours[stream].get(), F_SETFL, O_NONBLOCK);
  }
  // If it were ignored, as a parent may leave it, every exit code would be lost.
  std::signal(SIGCHLD, SIG_DFL);
  // Not posix_spawn, which cannot make the child die with this process.
  const pid_t child = fork();
  if (child < 0) return io::FileError(program, "start");
  setpgid(child, child);  // On both sides, since either may run first.
  if (child > 0) return child;
  watched.Set(getpid());
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (const int ignored : {SIGPIPE, SIGXFSZ}) std::signal(ignored, SIG_DFL);
  for (int stream = 0; stream < 3; ++stream) dup2(theirs[stream].get(), stream);
  if (launch.folder.empty() || chdir(launch.folder.c_str()) == 0)
    execv(program.c_str(), argv.data());
  std::ignore =
      io::WriteAll(STDERR_FILENO, "the system cannot run this file; does it lack a #! line?\n");
  _exit(127);
}

// Returns whether it read anything.
bool ReadSome(io::Descriptor& stream, std::string& into) {
  std::array<char, 1 << 16> buffer;
  const ssize_t got = stream.is_open() ? read(stream.get(), buffer.data(), buffer.size()) : 0;
  if (got > 0) into.append(buffer.data(), got);
  if (got == 0) stream.Close();
  return got > 0;
}

void WriteSome(io::Descriptor& stream, absl::string_view& input) {
  const ssize_t written = stream.is_open() ? write(stream.get(), input.data(), input.size()) : 0;
  if (written > 0) input.remove_prefix(written);
  if (input.empty() || (written < 0 && errno == EPIPE)) stream.Close();
}

// Leaves it unreaped, so that its id still names its group.
bool HasEnded(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

void AwaitStreams(const Streams& streams) {
  std::array<pollfd, 3> requests = {{{streams[0].get(), POLLOUT, 0},
                                     {streams[1].get(), POLLIN, 0},
                                     {streams[2].get(), POLLIN, 0}}};
  // With its streams closed it is most likely ending, and the wait counts in its time.
  const timespec patience{0, streams[1].is_open() || streams[2].is_open() ? 5'000'000 : 50'000};
  ppoll(requests.data(), requests.size(), &patience, nullptr);
}

double ToSeconds(timeval time) {
  return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
}

// Splits stderr into lines as it comes, and keeps its end.
class ErrorReader {
 public:
  ErrorReader(const Launch& launch, std::string& kept)
      : on_line_(launch.on_error_line), kept_(kept) {}

  bool Read(io::Descriptor& stream) {
    const size_t old_size = kept_.size();
    if (!ReadSome(stream, kept_)) return false;
    for (const char character : absl::string_view(kept_).substr(old_size)) {
      if (character == '\n' || character == '\r') {
        EndLine();
      } else if (line_.size() < kErrorBytesKept) {
        line_ += character;
      }
    }
    kept_.erase(0, kept_.size() - std::min(kept_.size(), kErrorBytesKept));
    return true;
  }

  void EndLine() {
    if (on_line_ && !line_.empty()) on_line_(line_);
    line_.clear();
  }

 private:
  const std::function<void(absl::string_view)>& on_line_;
  std::string& kept_;
  std::string line_;
};

// Feeds and drains the child until it ends or must be stopped.
void Attend(pid_t child, const Launch& launch, search::Clock::time_point start, Streams& streams,
            Execution& run) {
  absl::string_view input = launch.input;
  ErrorReader errors(launch, run.last_errors);
  double next_look = kSecondsBetweenLooks / 4;
  for (bool done = false; !done && run.end == End::kExited;) {
    const bool ended = HasEnded(child);
    if (ended) kill(-child, SIGKILL);
    WriteSome(streams[0], input);
    const bool more_output = ReadSome(streams[1], run.output);
    const bool more = errors.Read(streams[2]) || more_output;
    done = ended && !more;
    if (!ended && !more) AwaitStreams(streams);
    const double before = std::exchange(run.seconds, games::SecondsSince(start));
    run.stalled |= run.seconds - before > kStallSeconds;
    if (!ended && run.seconds >= next_look) {
      next_look = run.seconds + kSecondsBetweenLooks;
      const TreeState tree = LookAtTree(child);
      run.peak_mb = std::max({run.peak_mb, tree.resident_mb, tree.peak_mb});
      run.stalled |= tree.stopped;
    }
    if (run.seconds > launch.seconds) run.end = End::kTimedOut;
    if (launch.memory_mb && run.peak_mb > *launch.memory_mb) run.end = End::kOverMemory;
    if (run.output.size() > io::kMaxFileBytes) run.end = End::kFlooded;
    if (launch.cancelled != nullptr && *launch.cancelled) run.end = End::kCancelled;
  }
  errors.EndLine();
}

}  // namespace

std::string Execution::DescribeEnd() const {
  if (end == End::kTimedOut) return absl::StrFormat("it was stopped after %.2g s", seconds);
  if (end == End::kOverMemory) return absl::StrFormat("it took %.0f MB", peak_mb);
  if (end == End::kFlooded) return absl::StrCat("it wrote over ", io::kMaxFileBytes >> 20, " MB");
  return absl::StrCat(end == End::kExited ? "exit code " : "signal ", code);
}

absl::StatusOr<Execution> Execute(const Launch& launch) {
  WatchedGroup watched;
  Streams streams;
  const double inherited_mb = OwnResidentMb();
  const search::Clock::time_point start = search::Clock::now();
  SHUNT_ASSIGN_OR_RETURN(const pid_t child, Spawn(launch, streams, watched));
  Execution run;
  Attend(child, launch, start, streams, run);
  kill(-child, SIGKILL);
  kill(child, SIGKILL);  // It may have left its group.
  watched.Set(-1);       // Its number is free once it has been reaped.
  int status = 0;
  rusage usage{};
  while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  run.cpu_seconds = ToSeconds(usage.ru_utime) + ToSeconds(usage.ru_stime);
  run.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
  if (run.end == End::kExited && !WIFEXITED(status)) run.end = End::kKilled;
  // The kernel's peak also counts the copy of shunt that the child began as, so below that size it
  // serves only if the child was too quick to be seen.
  const double peak_mb = static_cast<double>(usage.ru_maxrss) / 1024;
  if (peak_mb > inherited_mb + 1) run.peak_mb = std::max(run.peak_mb, peak_mb);
  if (run.end == End::kExited && launch.memory_mb && run.peak_mb > *launch.memory_mb)
    run.end = End::kOverMemory;
  if (run.peak_mb == 0) run.peak_mb = peak_mb;
  return run;
}

}  // namespace shunt::lab
