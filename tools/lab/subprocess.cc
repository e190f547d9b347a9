#include "tools/lab/subprocess.h"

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
#include <cstdlib>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/search/status_macros.h"
#include "io/descriptor.h"
#include "io/files.h"
#include "tools/games/solve_and_check.h"

namespace shunt::lab {
namespace {

using End = Execution::End;

constexpr size_t kErrorBytesKept = 4096;

// The parent's ends of the child's three streams.
using Streams = std::array<io::Descriptor, 3>;

absl::StatusOr<pid_t> Spawn(Words command, Streams& ours) {
  SHUNT_ASSIGN_OR_RETURN(const std::string program, FindProgram(command.front()));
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
  // Not posix_spawn, which cannot make the child die with this process.
  const pid_t child = fork();
  if (child < 0) return io::FileError(program, "start");
  setpgid(child, child);  // On both sides, since either may run first.
  if (child > 0) return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (const int ignored : {SIGPIPE, SIGXFSZ}) std::signal(ignored, SIG_DFL);
  for (int stream = 0; stream < 3; ++stream) dup2(theirs[stream].get(), stream);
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

}  // namespace

absl::StatusOr<Words> SplitWords(absl::string_view command) {
  Words words;
  bool between = true;
  char quote = 0;
  for (size_t index = 0; index < command.size(); ++index) {
    const char character = command[index];
    if (quote == 0 && absl::ascii_isspace(character)) {
      between = true;
      continue;
    }
    if (std::exchange(between, false)) words.emplace_back();
    const bool escapes =
        character == '\\' && index + 1 < command.size() &&
        (quote == 0 || (quote == '"' && absl::StrContains("\"\\", command[index + 1])));
    if (quote == 0 ? absl::StrContains("'\"", character) : character == quote) {
      quote ^= character;
    } else {
      words.back() += escapes ? command[++index] : character;
    }
  }
  if (quote != 0)
    return absl::InvalidArgumentError(absl::StrCat("a quote is not closed in: ", command));
  return words;
}

std::string JoinWords(const Words& words) {
  return absl::StrJoin(words, " ", [](std::string* out, const std::string& word) {
    const bool plain = !word.empty() && std::ranges::all_of(word, [](char character) {
      return absl::ascii_isalnum(character) || absl::StrContains("-_./=:,+@%", character);
    });
    *out += plain ? word : absl::StrCat("'", absl::StrReplaceAll(word, {{"'", "'\\''"}}), "'");
  });
}

absl::StatusOr<std::string> FindProgram(const std::string& name) {
  const char* path = std::getenv("PATH");
  const bool search = !absl::StrContains(name, '/');
  for (const absl::string_view folder :
       absl::StrSplit(search && path != nullptr ? path : "", ':')) {
    std::string file = std::filesystem::path(std::string(folder)) / name;
    if (std::error_code error;
        std::filesystem::is_regular_file(file, error) && access(file.c_str(), X_OK) == 0)
      return file;
  }
  return absl::NotFoundError(absl::StrCat(
      name, search ? ": there is no such program on PATH" : ": there is no such executable file"));
}

absl::StatusOr<Execution> Execute(const Words& command, absl::string_view input, double seconds,
                                  const std::atomic<bool>* cancelled) {
  Streams streams;
  SHUNT_ASSIGN_OR_RETURN(const pid_t child, Spawn(command, streams));
  const search::Clock::time_point start = search::Clock::now();
  Execution run;
  for (bool done = false; !done && run.end == End::kExited;) {
    const bool ended = HasEnded(child);
    if (ended) kill(-child, SIGKILL);
    WriteSome(streams[0], input);
    const bool more_output = ReadSome(streams[1], run.output);
    const bool more = ReadSome(streams[2], run.last_errors) || more_output;
    run.last_errors.erase(
        0, run.last_errors.size() - std::min(run.last_errors.size(), kErrorBytesKept));
    done = ended && !more;
    if (!ended && !more) AwaitStreams(streams);
    run.seconds = games::SecondsSince(start);
    if (run.seconds > seconds) run.end = End::kTimedOut;
    if (run.output.size() > io::kMaxFileBytes) run.end = End::kFlooded;
    if (cancelled != nullptr && *cancelled) run.end = End::kCancelled;
  }
  kill(-child, SIGKILL);
  kill(child, SIGKILL);  // It may have left its group.
  int status = 0;
  rusage usage{};
  while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  run.cpu_seconds = ToSeconds(usage.ru_utime) + ToSeconds(usage.ru_stime);
  run.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
  if (run.end == End::kExited && !WIFEXITED(status)) run.end = End::kKilled;
  return run;
}

}  // namespace shunt::lab
