// The man page's commands and the shells' completions, written from the declarations of the flags.

#pragma once

#include <string>
#include <vector>

#include "tools/cli/flags/command_line.h"

namespace shunt::cli {

struct Entry {
  Command::Help help;
  std::vector<Declaration> flags;
};

using Manual = std::vector<Entry>;

std::string ManCommands(const Manual& manual);
std::string BashCompletion(const Manual& manual);
std::string ZshCompletion(const Manual& manual);

}  // namespace shunt::cli
