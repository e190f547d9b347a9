#include "io/text.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "engine/status_macros.h"
#include "io/encoding.h"

namespace shunt::io {
namespace {

class CharacterSet {
 public:
  explicit constexpr CharacterSet(std::string_view members) {
    for (const char member : members) has_[static_cast<uint8_t>(member)] = true;
  }

  [[nodiscard]] bool Has(char character) const { return has_[static_cast<uint8_t>(character)]; }

  // The length of the run of members, or of others, with which `text` starts.
  [[nodiscard]] size_t Span(absl::string_view text, bool members = true) const {
    size_t length = 0;
    while (length < text.size() && Has(text[length]) == members) ++length;
    return length;
  }

 private:
  std::array<bool, 256> has_{};
};

constexpr CharacterSet kSeparators(" \t\f\v,;|\"'`[]{}()");
constexpr CharacterSet kRuling(" \t\f\v,;|\"'`[]{}()-=_*+~:");
constexpr CharacterSet kSpaces(" \t\f\v");
constexpr CharacterSet kDigits("0123456789");
constexpr CharacterSet kBullets("-*+>");
constexpr CharacterSet kAfterNumbers(".):");
constexpr CharacterSet kLineEnds("\r\n");

absl::string_view TakeLine(absl::string_view& rest) {
  // Bounded, so that a file whose lines all end in CR is not searched to its end for each.
  constexpr size_t kLongLine = 128;
  const auto* feed =
      static_cast<const char*>(std::memchr(rest.data(), '\n', std::min(rest.size(), kLongLine)));
  if (feed != nullptr && std::memchr(rest.data(), '\r', feed - rest.data()) == nullptr) {
    const absl::string_view line(rest.data(), feed - rest.data());
    rest.remove_prefix(line.size() + 1);
    return line;
  }
  const absl::string_view line = rest.substr(0, kLineEnds.Span(rest, /*members=*/false));
  rest.remove_prefix(line.size());
  // A file converted to CR LF twice has CR CR LF.
  for (const absl::string_view end : {"\n", "\r\n", "\r\r\n", "\r"}) {
    if (!rest.empty() && rest.front() == end.front() && absl::StartsWith(rest, end)) {
      rest.remove_prefix(end.size());
      break;
    }
  }
  return line;
}

bool SaysNothing(absl::string_view content) {
  if (!content.empty() && kDigits.Has(content.front())) return false;
  return kRuling.Span(content) == content.size() || absl::StartsWith(content, "#") ||
         absl::StartsWith(content, "//") || absl::StartsWith(content, "```");
}

constexpr absl::string_view kUnreadable = "\ufffd";

bool IsControl(char character) {
  const auto byte = static_cast<uint8_t>(character);
  return byte < '\t' || (byte > '\r' && byte < ' ');
}

// Returns where the bytes show that they are not text, if they do. No encoding has eight NULs in a
// row. Compressed data may have none either, but it is full of both control codes and high bytes.
size_t FindBinary(absl::string_view bytes) {
  const auto is_code = [](char byte) { return byte != '\0' && IsControl(byte); };
  const size_t codes = std::ranges::count_if(bytes, is_code);
  const size_t high = std::ranges::count_if(bytes, [](uint8_t byte) { return byte >= 0x80; });
  if (16 * codes > bytes.size() && 4 * high > bytes.size())
    return std::ranges::find_if(bytes, is_code) - bytes.begin();
  return bytes.find(std::string(8, '\0'));
}

// A puzzle is ASCII, so this is all that it takes to read one in UTF-16, UTF-32 or a code page.
// Control codes and NULs are invisible, and what is not UTF-8 is a blank, or at the very start a
// byte-order mark.
std::string Visible(std::string bytes) {
  if (!IsAscii(bytes)) bytes = ValidUtf8(bytes);
  std::erase_if(bytes, IsControl);
  if (IsAscii(bytes)) return bytes;
  absl::string_view text = bytes;
  while (absl::ConsumePrefix(&text, kUnreadable)) continue;
  return absl::StrReplaceAll(
      text,
      {{kUnreadable, " "}, {"\ufeff", ""}, {"\xc2\x85", "\n"}, {"\u2028", "\n"}, {"\u2029", "\n"}});
}

}  // namespace

absl::string_view WithoutBullet(absl::string_view content) {
  content.remove_prefix(kSpaces.Span(content));
  const size_t mark = kDigits.Span(content);
  if (mark + 2 >= content.size() || !(mark == 0 ? kBullets : kAfterNumbers).Has(content[mark]) ||
      !kSpaces.Has(content[mark + 1])) {
    return content;
  }
  const absl::string_view item = absl::StripLeadingAsciiWhitespace(content.substr(mark + 1));
  return item.empty() ? content : item;
}

absl::StatusOr<Text> Text::Decode(std::string name, std::string bytes, const Capacity& capacity) {
  if (const size_t place = FindBinary(bytes); place != std::string::npos) {
    const auto line = 1 + std::ranges::count(absl::string_view(bytes).substr(0, place), '\n');
    return absl::InvalidArgumentError(
        absl::StrCat(name, ":", line, ": this is binary data, not text"));
  }
  auto storage = std::make_shared<Storage>(Storage{Visible(std::move(bytes)), {}});
  const std::string& verbatim = storage->verbatim;
  // Line by line, so that dropping a mark cannot join two line ends into one.
  for (absl::string_view rest = IsAscii(verbatim) ? "" : absl::string_view(verbatim);
       !rest.empty();) {
    storage->plain.append(ToPlain(TakeLine(rest))).push_back('\n');
  }
  Text text;
  text.name_ = std::move(name);
  text.storage_ = std::move(storage);
  SHUNT_RETURN_IF_ERROR(text.SplitLines(capacity));
  return text;
}

absl::Status Text::SplitLines(const Capacity& capacity) {
  absl::string_view rest = storage_->verbatim;
  absl::string_view plain_rest = storage_->plain;
  constexpr size_t kShortLine = 12;
  lines_.reserve(std::min(rest.size() / kShortLine, capacity.lines));
  for (int number = 1; !rest.empty(); ++number) {
    const absl::string_view verbatim = TakeLine(rest);
    const absl::string_view plain = storage_->plain.empty() ? verbatim : TakeLine(plain_rest);
    const Line line(number, verbatim, WithoutBullet(plain));
    if (verbatim.size() > capacity.line_bytes) {
      return ErrorAt(line,
                     absl::StrCat("the line is longer than ", capacity.line_bytes >> 20, " MB"));
    }
    if (SaysNothing(line.content())) continue;
    if (lines_.size() == capacity.lines) {
      return ErrorAt(
          line, absl::StrCat("the file has over ", capacity.lines / 1'000'000, " million lines"));
    }
    lines_.push_back(line);
  }
  return absl::OkStatus();
}

std::span<const Line> Text::Body(absl::FunctionRef<bool(const Line&)> starts_body) const {
  return {std::ranges::find_if(lines_, starts_body), lines_.end()};
}

std::string Text::At(const Line& line, absl::string_view cause) const {
  return absl::StrCat(name_, ":", line.number(), ": ", cause);
}

absl::Status Text::ErrorAt(const Line& line, absl::string_view cause) const {
  return absl::InvalidArgumentError(At(line, cause));
}

absl::Status Text::ErrorAtEnd(absl::string_view cause) const {
  return ErrorAt(lines_.empty() ? Line(1, {}, {}) : lines_.back(), cause);
}

absl::string_view TakeField(absl::string_view& rest) {
  rest.remove_prefix(kSeparators.Span(rest));
  const absl::string_view field(rest.data(), kSeparators.Span(rest, /*members=*/false));
  rest.remove_prefix(field.size());
  return field;
}

Fields SplitFields(absl::string_view content) {
  Fields fields;
  for (absl::string_view field; !(field = TakeField(content)).empty();) fields.push_back(field);
  return fields;
}

}  // namespace shunt::io
