#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "nlohmann/json.hpp"

namespace shunt::io {

using Json = nlohmann::ordered_json;

// One line, with its end. Bytes that are not UTF-8, as a file name may have, become U+FFFD.
std::string ToLine(const Json& json);

// Throws Json::exception, also if the text is nested too deeply to be any file of ours.
Json ParseJson(const std::string& text);

// Calls `read` with a stored object whose "format" is no newer than `newest`. Any Json::exception
// becomes an error that names the file.
absl::Status ReadVersioned(const std::string& path, int newest,
                           absl::FunctionRef<void(const Json&)> read);

}  // namespace shunt::io
