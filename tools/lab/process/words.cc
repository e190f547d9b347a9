#include "tools/lab/process/words.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace shunt::lab {

namespace {

bool IsPlain(absl::string_view word, absl::string_view also_plain = "") {
  return std::ranges::all_of(word, [&](char character) {
    return absl::ascii_isalnum(character) || absl::StrContains("-_./=:,+@%", character) ||
           absl::StrContains(also_plain, character);
  });
}

bool NeedsShell(absl::string_view unquoted, bool starts_word) {
  const char next = unquoted.size() > 1 ? unquoted[1] : ' ';
  if (unquoted.front() == '$') return absl::ascii_isalpha(next) || absl::StrContains("({_", next);
  return absl::StrContains("|&;<>`", unquoted.front()) ||
         (starts_word && absl::StartsWith(unquoted, "~/"));
}

// Follows a shell's quoting over the character at `index`, and over the next if that is escaped.
// Returns whether the character now at `index` is text, and not a quote.
bool FollowQuoting(absl::string_view text, size_t& index, char& quote) {
  const char character = text[index];
  if (quote == 0 ? absl::StrContains("'\"", character) : character == quote) {
    quote ^= character;
    return false;
  }
  if (character == '\\' && index + 1 < text.size() &&
      (quote == 0 || (quote == '"' && absl::StrContains("\"\\$`", text[index + 1])))) {
    ++index;
  }
  return true;
}

bool IsShellScript(const Words& words, size_t place) {
  const auto is_shell = [](const std::string& word) {
    const std::string name = std::filesystem::path(word).filename();
    return absl::StrContains(" sh ash bash dash ksh zsh ", " " + name + " ");
  };
  return place > 1 && words[place - 1].starts_with('-') && words[place - 1].ends_with('c') &&
         std::ranges::any_of(std::span(words).first(place), is_shell);
}

using Fillings = std::vector<std::pair<std::string, std::string>>;

// A shell expands a variable only after it has parsed the script, so no value can become code.
std::string FillScript(absl::string_view script, const Fillings& fillings) {
  std::string variables;
  std::string filled;
  char quote = 0;
  for (size_t index = 0; index < script.size(); ++index) {
    const size_t start = index;
    const auto filling = std::ranges::find_if(fillings, [&](const auto& entry) {
      return absl::StartsWith(script.substr(start), entry.first);
    });
    if (filling == fillings.end()) {
      FollowQuoting(script, index, quote);
      absl::StrAppend(&filled, script.substr(start, index + 1 - start));
      continue;
    }
    index += filling->first.size() - 1;
    if (IsPlain(filling->second)) {
      filled += filling->second;
      continue;
    }
    absl::StrAppend(&variables, "shunt_", start, "=", JoinWords({filling->second}), "; ");
    const char* outside = quote == '"' ? "" : "\"";
    const char* single = quote == '\'' ? "'" : "";
    absl::StrAppend(&filled, single, outside, "${shunt_", start, "}", outside, single);
  }
  return variables + filled;
}

}  // namespace

absl::StatusOr<Words> SplitWords(absl::string_view command) {
  Words words;
  bool between = true;
  char quote = 0;
  for (size_t index = 0; index < command.size(); ++index) {
    const char character = command[index];
    if (quote != '\'' && character == '\\') {
      // A backslash at the end of a line joins it to the next.
      absl::string_view rest = command.substr(index + 1);
      if (absl::ConsumePrefix(&rest, "\n") || absl::ConsumePrefix(&rest, "\r\n")) {
        index = command.size() - rest.size() - 1;
        continue;
      }
    }
    if (quote == 0 && absl::ascii_isspace(character)) {
      between = true;
      continue;
    }
    if (quote == 0 && NeedsShell(command.substr(index), between)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "no shell runs a command, so nothing would obey the ", command.substr(index, 1), " in: ",
          command, "; write sh -c \"...\" round it, or quote the character if it is only text"));
    }
    if (std::exchange(between, false)) words.emplace_back();
    if (FollowQuoting(command, index, quote)) words.back() += command[index];
  }
  if (quote != 0)
    return absl::InvalidArgumentError(absl::StrCat("a quote is not closed in: ", command));
  return words;
}

std::string JoinWords(const Words& words, absl::string_view also_plain) {
  return absl::StrJoin(words, " ", [&](std::string* out, const std::string& word) {
    *out += !word.empty() && IsPlain(word, also_plain)
                ? word
                : absl::StrCat("'", absl::StrReplaceAll(word, {{"'", "'\\''"}}), "'");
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
      name, search ? ": there is no such program on PATH" : ": there is no such executable file",
      absl::StrContains(name, '=') ? "; no shell runs a command, so put env before a variable"
                                   : ""));
}

Words Fill(Words words, const std::map<std::string, std::string>& values) {
  Fillings fillings;
  fillings.reserve(values.size());
  for (const auto& [name, value] : values) fillings.emplace_back("{" + name + "}", value);
  for (size_t place = 0; place < words.size(); ++place) {
    words[place] = IsShellScript(words, place) ? FillScript(words[place], fillings)
                                               : absl::StrReplaceAll(words[place], fillings);
  }
  return words;
}

bool HasPlaceholder(const Words& words, absl::string_view name) {
  return std::ranges::any_of(words, [&](const std::string& word) {
    return absl::StrContains(word, absl::StrCat("{", name, "}"));
  });
}

}  // namespace shunt::lab
