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

bool AnnouncesError(const std::string& line) {
  static const RE2 kAnnouncement(
      R"(^\s*what\(\):|^terminate called|terminating (due to|with) uncaught|Assertion .* failed|)"
      R"(^SUMMARY: \w+Sanitizer|: runtime error: |panicked at |^(panic|fatal error): |)"
      R"(^(Exception in thread ".*" |Unhandled [eE]xception[.:] |Caused by: |Uncaught )?)"
      R"([\w.$]*(Error|Exception)( \[\w+\])?(:|$))",
      RE2::Latin1);
  return RE2::PartialMatch(line, kAnnouncement);
}

}  // namespace

std::string RuntimeErrorIn(absl::string_view errors) {
  const std::vector<std::string> lines = LinesWithText(errors);
  for (size_t index = lines.size(); index-- > 0;) {
    if (!AnnouncesError(lines[index])) continue;
    // Rust gives the place on one line, and the message on the next.
    const bool goes_on = lines[index].ends_with(':') && index + 1 < lines.size();
    return absl::StrCat(absl::StripAsciiWhitespace(lines[index]),
                        goes_on ? " " + lines[index + 1] : "");
  }
  return "";
}

std::string PlaceOfCrashIn(absl::string_view errors) {
  static const RE2 kPythonFrame(R"(^\s+File (".*", line \d+))", RE2::Latin1);
  static const RE2 kFrame(R"(^(?:\s+at |\t).*?([^\s(]+\.\w+:(?:line )?\d+))", RE2::Latin1);
  static const RE2 kHasPlace(R"(Assertion .* failed|^SUMMARY: |: runtime error: |panicked at )",
                             RE2::Latin1);
  static const RE2 kPlace(R"(([^\s(']+\.\w+:\d+))", RE2::Latin1);
  static const RE2 kLibrary(
      R"(/lib/python|"<frozen |at (java|jdk)\.|node:|/rustc/|/src/runtime/|at System\.)",
      RE2::Latin1);
  const std::vector<std::string> lines = LinesWithText(errors);
  // Python lists the innermost frame last, before its error. The others list it first, after
  // theirs.
  std::string place;
  bool awaits_frame = false;
  for (const std::string& line : lines) {
    if (AnnouncesError(line)) {
      awaits_frame =
          !RE2::PartialMatch(line, kHasPlace) || !RE2::PartialMatch(line, kPlace, &place);
    } else if (!RE2::PartialMatch(line, kLibrary) &&
               !RE2::PartialMatch(line, kPythonFrame, &place)) {
      awaits_frame = awaits_frame && !RE2::PartialMatch(line, kFrame, &place);
    }
  }
  return place;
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

std::string WithoutParticulars(std::string text) {
  static const RE2 kParticulars(R"(0x[0-9a-fA-F]+|-?\d+(\.\d+)?|\B'[^']*'|"[^"]*")", RE2::Latin1);
  RE2::GlobalReplace(&text, kParticulars, "");
  return text;
}

}  // namespace shunt::io
