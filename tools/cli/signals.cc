#include "tools/cli/signals.h"

#include <csignal>

namespace shunt::cli {
namespace {

// A signal handler can reach nothing but a global.
constinit std::atomic<bool> interrupted = false;

}  // namespace

void TurnWriteSignalsIntoErrors() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

const std::atomic<bool>& CatchInterrupts() {
  // Without SA_RESTART, so that a read that is waiting for input ends too.
  struct sigaction action {};
  action.sa_handler = [](int /*signal*/) { interrupted = true; };
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  return interrupted;
}

}  // namespace shunt::cli
