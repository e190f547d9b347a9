#include "tools/lab/process/words.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace shunt::lab {

absl::StatusOr<Words> SplitWords(absl::string_view command) {
  Words words;
  bool between = true;
  char quote = 0;
  for (size_t index = 0; index < command.size(); ++index) {
    const char character = command[index];
    if (quote == 0 && absl::ascii_isspace(character)) {
      between = true;
      continue;
    }
    if (std::exchange(between, false)) words.emplace_back();
    const bool escapes =
        character == '\\' && index + 1 < command.size() &&
        (quote == 0 || (quote == '"' && absl::StrContains("\"\\", command[index + 1])));
    if (quote == 0 ? absl::StrContains("'\"", character) : character == quote) {
      quote ^= character;
    } else {
      words.back() += escapes ? command[++index] : character;
    }
  }
  if (quote != 0)
    return absl::InvalidArgumentError(absl::StrCat("a quote is not closed in: ", command));
  return words;
}

std::string JoinWords(const Words& words) {
  return absl::StrJoin(words, " ", [](std::string* out, const std::string& word) {
    const bool plain = !word.empty() && std::ranges::all_of(word, [](char character) {
      return absl::ascii_isalnum(character) || absl::StrContains("-_./=:,+@%", character);
    });
    *out += plain ? word : absl::StrCat("'", absl::StrReplaceAll(word, {{"'", "'\\''"}}), "'");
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
      name, search ? ": there is no such program on PATH" : ": there is no such executable file"));
}

Words Fill(Words words, const std::map<std::string, std::string>& values) {
  std::vector<std::pair<std::string, std::string>> fillings;
  fillings.reserve(values.size());
  for (const auto& [name, value] : values) fillings.emplace_back("{" + name + "}", value);
  for (std::string& word : words) absl::StrReplaceAll(fillings, &word);
  return words;
}

bool HasPlaceholder(const Words& words, absl::string_view name) {
  return std::ranges::any_of(words, [&](const std::string& word) {
    return absl::StrContains(word, absl::StrCat("{", name, "}"));
  });
}

}  // namespace shunt::lab
