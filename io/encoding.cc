#include "io/encoding.h"

#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "utf8.h"

namespace shunt::io {
namespace {

std::u32string CodesOf(absl::string_view bytes) {
  const std::string valid = ValidUtf8(bytes);
  std::u32string codes;
  utf8::utf8to32(valid.begin(), valid.end(), std::back_inserter(codes));
  return codes;
}

// Returns the ASCII for a character that has a plain twin, and nothing for an invisible one.
std::optional<char32_t> PlainSpelling(char32_t code) {
  const auto among = [code](std::u32string_view set) {
    return set.find(code) != std::u32string_view::npos;
  };
  if (code < 0x80) return code;
  if (code >= 0xff01 && code <= 0xff5e) return code - 0xfee0;  // Full-width forms.
  if ((code >= 0x2000 && code <= 0x200a) || among(U"\u00a0\u202f\u205f\u3000")) return ' ';
  if ((code >= 0x200b && code <= 0x200f) || (code >= 0x202a && code <= 0x202e) ||
      among(U"\u00ad\u2060")) {
    return std::nullopt;
  }
  if (among(U"\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb")) return '"';
  if (among(U"\u2022\u2023\u2043\u25aa\u25cf\u25e6\u00b7\u2013\u2014\uf0b7")) return '*';
  return code;
}

}  // namespace

bool IsAscii(absl::string_view bytes) {
  uint8_t seen = 0;
  for (const char byte : bytes) seen |= static_cast<uint8_t>(byte);
  return seen < 0x80;
}

std::string ValidUtf8(absl::string_view bytes) {
  std::string text;
  utf8::replace_invalid(bytes.begin(), bytes.end(), std::back_inserter(text));
  return text;
}

std::string ToPlain(absl::string_view text) {
  std::string plain;
  for (const char32_t code : CodesOf(text)) {
    if (const auto spelling = PlainSpelling(code))
      utf8::append(*spelling, std::back_inserter(plain));
  }
  return plain;
}

std::string Excerpt(absl::string_view text) {
  constexpr size_t kMaxCharacters = 40;
  const std::u32string codes = CodesOf(text.substr(0, 4 * kMaxCharacters + 1));
  std::string out;
  for (const char32_t code : codes.substr(0, kMaxCharacters)) {
    if (code < ' ' || (code >= 0x7f && code < 0xa0)) {
      absl::StrAppend(&out, "\\x", absl::Hex(static_cast<uint32_t>(code), absl::kZeroPad2));
    } else {
      utf8::append(code, std::back_inserter(out));
    }
  }
  return absl::StrCat("'", out, codes.size() > kMaxCharacters ? "...'" : "'");
}

}  // namespace shunt::io
