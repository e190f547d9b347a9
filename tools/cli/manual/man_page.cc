// Writes the man page from the commands' help.

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "tools/cli/manual/manual.h"

namespace shunt::cli {
namespace {

// Escapes the text, so that it prints as it must be typed.
std::string Roff(absl::string_view text) {
  return absl::StrReplaceAll(text, {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}});
}

std::string Synopsis(const Entry& entry) {
  std::string line = absl::StrCat("shunt ", entry.help.name);
  for (const Declaration& flag : entry.flags) {
    if (!flag.positional()) continue;
    const std::string name = flag.names.front() + (flag.many ? "..." : "");
    absl::StrAppend(&line, " ", flag.required ? name : "[" + name + "]");
  }
  return line;
}

std::string Item(const Declaration& flag) {
  return absl::StrCat(".TP\n\\fB", Roff(absl::StrJoin(flag.names, ", ")), "\\fR \\fI",
                      Roff(flag.kind), "\\fR", flag.many ? "..." : "",
                      flag.required ? " (required)\n" : "\n",
                      absl::StrReplaceAll(Roff(flag.help), {{"\n", "\n.br\n"}}), "\n");
}

}  // namespace

std::string ManCommands(const Manual& manual) {
  std::string text;
  for (const Entry& entry : manual) {
    absl::StrAppend(&text, ".SS ", Synopsis(entry), "\n", Roff(entry.help.summary), "\n");
    absl::string_view section = entry.flags.front().section;
    for (const Declaration& flag : entry.flags) {
      if (flag.names.back() == "--help") continue;
      if (flag.section != section) absl::StrAppend(&text, ".PP\n", Roff(flag.section), ":\n");
      section = flag.section;
      text += Item(flag);
    }
    absl::StrAppend(&text, ".PP\nExamples:\n.EX\n", Roff(entry.help.examples), "\n.EE\n");
  }
  return text;
}

}  // namespace shunt::cli
