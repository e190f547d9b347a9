#include "tools/cli/signals.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

namespace shunt::cli {
namespace {

// A signal handler can reach nothing but a global.
constinit lab::Interrupts interrupts;

}  // namespace

void TurnWriteSignalsIntoErrors() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void PlugClosedStreams() {
  for (int stream = 0; stream < 3; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

const std::atomic<bool>& CatchInterrupts() {
  // Without SA_RESTART, so that a read that is waiting for input ends too.
  struct sigaction action {};
  action.sa_handler = [](int /*signal*/) { interrupts.cancelled = true; };
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  return interrupts.cancelled;
}

const lab::Interrupts& CatchLabSignals() {
  CatchInterrupts();
  struct sigaction action {};
  sigaction(SIGTERM, nullptr, &action);
  for (const int signal : {SIGHUP, SIGQUIT}) {
    if (std::signal(signal, SIG_IGN) != SIG_IGN) sigaction(signal, &action, nullptr);
  }
  std::signal(SIGCONT, [](int /*signal*/) { ++interrupts.resumptions; });
  return interrupts;
}

}  // namespace shunt::cli
