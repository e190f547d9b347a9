#include "tools/cli/console.h"

#include <unistd.h>

#include <algorithm>
#include <memory>
#include <string>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "io/writing.h"
#include "spdlog/logger.h"
#include "spdlog/sinks/stdout_sinks.h"

namespace shunt::cli {
namespace {

// Built on first use: most runs log nothing.
void Log(spdlog::level::level_enum level, absl::string_view label, absl::string_view message) {
  static spdlog::logger logger = [] {
    spdlog::logger made("shunt", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%n: %v");
    return made;
  }();
  const std::string line = absl::StrCat(label, message);
  logger.log(level, spdlog::string_view_t(line));
}

}  // namespace

void LogError(absl::string_view message) { Log(spdlog::level::err, "error: ", message); }

void LogWarning(absl::string_view message) { Log(spdlog::level::warn, "warning: ", message); }

void LogNote(absl::string_view message) { Log(spdlog::level::info, "", message); }

bool OnTerminal() { return isatty(STDERR_FILENO) != 0; }

void LiveText::Show(absl::string_view text) {
  if (text.empty() && lines_shown_ == 0) return;
  const std::string up = lines_shown_ > 1 ? absl::StrCat("\x1b[", lines_shown_ - 1, "A") : "";
  // Wrapping is off meanwhile, because a wrapped line would spoil the count.
  std::ignore =
      io::WriteAll(STDERR_FILENO, absl::StrCat("\r", up, "\x1b[J\x1b[?7l", text, "\x1b[?7h"));
  lines_shown_ = text.empty() ? 0 : 1 + static_cast<int>(std::ranges::count(text, '\n'));
}

}  // namespace shunt::cli
