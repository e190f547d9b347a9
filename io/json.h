#pragma once

#include <string>

#include "nlohmann/json.hpp"

namespace shunt::io {

using Json = nlohmann::ordered_json;

// One line, with its end. Bytes that are not UTF-8, as a file name may have, become U+FFFD.
std::string ToLine(const Json& json);

}  // namespace shunt::io
