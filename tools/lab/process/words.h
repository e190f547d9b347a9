// Splits a user's command into its words, without a shell.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace shunt::lab {

using Words = std::vector<std::string>;

// Splits at spaces, honouring quotes and backslashes as a shell does. It refuses what only a shell
// could obey, such as an unquoted | or $NAME.
absl::StatusOr<Words> SplitWords(absl::string_view command);
// Quotes the words so that SplitWords gives them back. Letters, digits, simple punctuation and the
// characters `also_plain` need no quotes.
std::string JoinWords(const Words& words, absl::string_view also_plain = "");

// The file that the name stands for, by way of PATH unless it has a slash.
absl::StatusOr<std::string> FindProgram(const std::string& name);

// Replaces each {name} within the words. What is put in stays text: it is never searched again, and
// the script of an `sh -c` gets it through a variable.
Words Fill(Words words, const std::map<std::string, std::string>& values);
bool HasPlaceholder(const Words& words, absl::string_view name);

}  // namespace shunt::lab
