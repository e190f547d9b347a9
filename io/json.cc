#include "io/json.h"

#include "absl/strings/str_cat.h"
#include "engine/search/status_macros.h"
#include "io/encoding.h"
#include "io/files.h"

namespace shunt::io {

std::string ToLine(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + "\n";
}

Json ParseJson(const std::string& text) {
  constexpr int kMaxDepth = 8;
  int depth = 0;
  bool quoted = false;
  size_t end = 0;
  for (; end < text.size() && depth <= kMaxDepth; end += text[end] == '\\' ? 2 : 1) {
    if (text[end] == '"') quoted = !quoted;
    if (!quoted && (text[end] == '[' || text[end] == '{')) ++depth;
    if (!quoted && (text[end] == ']' || text[end] == '}')) --depth;
  }
  return Json::parse(text.data(), text.data() + std::min(end, text.size()));
}

absl::Status ReadVersioned(const std::string& path, int newest,
                           absl::FunctionRef<void(const Json&)> read) {
  constexpr size_t kMaxBytes = size_t{64} << 20;
  SHUNT_ASSIGN_OR_RETURN(std::string bytes, ReadBytes(path, kMaxBytes));
  std::string text = ToUtf8(std::move(bytes));
  text.erase(text.find_last_not_of("\x1a\r\n") + 1);
  try {
    const Json json = ParseJson(text);
    if (const int format = ToCount<int>(json.at("format")); format > newest) {
      return absl::FailedPreconditionError(absl::StrCat(
          path, ": format ", format, " is from a newer shunt; this one reads up to ", newest));
    }
    read(json);
    return absl::OkStatus();
  } catch (const Json::exception& error) {
    const absl::string_view what = error.what();
    return absl::DataLossError(
        absl::StrCat(path, ": not a file that shunt wrote:", what.substr(what.find(']') + 1, 200)));
  } catch (const std::range_error& error) {
    return absl::DataLossError(absl::StrCat(
        path, ": not a file that shunt wrote: expected a count, found ", error.what()));
  }
}

}  // namespace shunt::io
