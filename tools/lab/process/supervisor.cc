#include "tools/lab/process/supervisor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <string_view>
#include <tuple>

#include "io/writing.h"
#include "tools/lab/process/machine.h"
#include "tools/lab/process/workplace.h"

namespace shunt::lab {
namespace {

[[noreturn]] void Become(const char* program, char** words) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  execv(program, words);
  std::ignore =
      io::WriteAll(STDERR_FILENO, "the system cannot run this file; does it lack a #! line?\n");
  _exit(127);
}

void Send(const SupervisorNews& news) {
  send(kSupervisorSocket, &news, sizeof(news), MSG_NOSIGNAL);
}

// Reaps the processes that have ended. Returns whether any are left.
bool Reap(pid_t program, SupervisorNews& news) {
  for (int status = 0;;) {
    const pid_t ended = waitpid(-1, &status, WNOHANG);
    if (ended <= 0) return ended == 0;
    if (ended == program) news = {news.start, search::Clock::now(), true, false, status};
  }
}

void KillAll(pid_t program, SupervisorNews& news) {
  // A process of another user, as under sudo, cannot be killed and must not be awaited for ever.
  const search::Clock::time_point give_up = search::Clock::now() + std::chrono::seconds(10);
  while (Reap(program, news) && search::Clock::now() < give_up) {
    if (!news.has_ended) kill(-program, SIGKILL);
    for (const pid_t process : DescendantsOf(getpid())) kill(process, SIGKILL);
    usleep(200);
  }
}

}  // namespace

void SuperviseIfAsked(int argc, char** argv) {
  if (argc < 4 || std::string_view(argv[0]) != kSupervisorName) return;
  fcntl(kSupervisorSocket, F_SETFD, FD_CLOEXEC);
  if (*argv[1] != '\0' && !EnterOverlay(argv[1])) _exit(kOverlayRefused);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  sigset_t signals;
  sigfillset(&signals);  // Only shunt's word or its death ends a supervisor.
  sigprocmask(SIG_SETMASK, &signals, nullptr);
  SupervisorNews news{search::Clock::now()};
  const pid_t program = fork();
  if (program == 0) Become(argv[2], argv + 3);
  if (program < 0) _exit(1);
  Send(news);
  for (int stream = 0; stream < 3; ++stream) close(stream);
  std::array<pollfd, 2> events = {
      {{kSupervisorSocket, POLLIN}, {signalfd(-1, &signals, 0), POLLIN}}};
  while (poll(events.data(), events.size(), -1) < 0 || events[0].revents == 0) {
    signalfd_siginfo signal{};
    std::ignore = read(events[1].fd, &signal, sizeof(signal));
    const bool had_ended = news.has_ended;
    const bool others = Reap(program, news);
    if (had_ended || !news.has_ended) continue;
    news.left_others = others;
    Send(news);
  }
  KillAll(program, news);
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  for (const timeval time : {usage.ru_utime, usage.ru_stime})
    news.cpu_seconds += static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
  news.peak_mb = static_cast<double>(usage.ru_maxrss) / 1024;
  Send(news);
  _exit(0);
}

}  // namespace shunt::lab
