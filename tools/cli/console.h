// Everything that goes to stderr.

#pragma once

#include "absl/strings/string_view.h"

namespace shunt::cli {

void LogError(absl::string_view message);
void LogWarning(absl::string_view message);
void LogNote(absl::string_view message);

// Whether someone is watching stderr.
bool OnTerminal();

// Text on a terminal that is redrawn in place, and erased when the object goes.
class LiveText {
 public:
  LiveText() = default;
  LiveText(const LiveText&) = delete;
  LiveText& operator=(const LiveText&) = delete;
  ~LiveText() { Show(""); }

  void Show(absl::string_view text);

 private:
  int lines_shown_ = 0;
};

}  // namespace shunt::cli
