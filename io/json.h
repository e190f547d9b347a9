// Reads and writes JSON.

#pragma once

#include <limits>
#include <optional>
#include <stdexcept>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "nlohmann/json.hpp"

// An empty optional is null.
template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  template <typename AnyJson>
  static void to_json(AnyJson& json, const std::optional<Value>& value) {
    json = value ? AnyJson(*value) : AnyJson();
  }
  template <typename AnyJson>
  static void from_json(const AnyJson& json, std::optional<Value>& value) {
    value = json.is_null() ? std::nullopt : std::optional(json.template get<Value>());
  }
};

namespace shunt::io {

using Json = nlohmann::ordered_json;

// Writes the JSON as one line, with its line end. Bytes that are not UTF-8, as a file name may
// have, become U+FFFD.
std::string ToLine(const Json& json);

// Throws Json::exception, or std::range_error if the text is nested too deeply to be any file of
// ours.
Json ParseJson(const std::string& text);

// Reads a count. The library's own conversion would round a fraction and wrap what is too large.
template <typename Integer>
Integer ToCount(const Json& json) {
  if (!json.is_number_unsigned() ||
      json.get<uint64_t>() > static_cast<uint64_t>(std::numeric_limits<Integer>::max())) {
    throw std::range_error("expected a count, found " +
                           (json.is_number() ? json.dump() : json.type_name()));
  }
  return json.get<Integer>();
}

Json OrNull(const auto& optional) { return optional ? Json(*optional) : Json(); }

// Writes a run's value: null if there is none, and without a fraction if it is whole.
Json ValueToJson(std::optional<double> value);
// Reads the "moves" of a stored object, or else its "value".
std::optional<double> ValueIn(const Json& object);

// Calls `read` with a stored object whose "format" is no newer than `newest`. What Json or
// ToCount throws becomes an error that names the file.
absl::Status ReadVersioned(const std::string& path, int newest,
                           absl::FunctionRef<void(const Json&)> read);

}  // namespace shunt::io
