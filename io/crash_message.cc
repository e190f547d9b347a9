#include "io/crash_message.h"

#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "re2/re2.h"

namespace shunt::io {
namespace {

std::vector<std::string> LinesWithText(absl::string_view text) {
  return absl::StrSplit(text, absl::ByAnyChar("\r\n"), absl::SkipWhitespace());
}

}  // namespace

std::string RuntimeErrorIn(absl::string_view errors) {
  static const RE2 kAnnouncement(
      R"(^\s*what\(\):|^terminate called|terminating (due to|with) uncaught|Assertion .* failed|)"
      R"(^SUMMARY: \w+Sanitizer|: runtime error: |panicked at |^(panic|fatal error): |)"
      R"(^(Exception in thread ".*" |Unhandled [eE]xception[.:] |Caused by: |Uncaught )?)"
      R"([\w.$]*(Error|Exception)( \[\w+\])?(:|$))",
      RE2::Latin1);
  const std::vector<std::string> lines = LinesWithText(errors);
  for (size_t index = lines.size(); index-- > 0;) {
    if (!RE2::PartialMatch(lines[index], kAnnouncement)) continue;
    // Rust gives the place on one line, and the message on the next.
    const bool goes_on = lines[index].ends_with(':') && index + 1 < lines.size();
    return absl::StrCat(absl::StripAsciiWhitespace(lines[index]),
                        goes_on ? " " + lines[index + 1] : "");
  }
  return "";
}

std::string LastRemarkIn(absl::string_view errors) {
  std::vector<std::string> lines = LinesWithText(errors);
  const std::string last = lines.empty() ? "" : lines.back();
  std::erase_if(lines, [](const std::string& line) {
    return absl::ascii_isspace(line.front()) || line.starts_with("[DATA]") ||
           line.starts_with("Score =");
  });
  return std::string(absl::StripAsciiWhitespace(lines.empty() ? last : lines.back()));
}

std::string WithoutNumbers(std::string text) {
  static const RE2 kNumbers(R"(0x[0-9a-fA-F]+|-?\d+(\.\d+)?)", RE2::Latin1);
  RE2::GlobalReplace(&text, kNumbers, "");
  return text;
}

}  // namespace shunt::io
