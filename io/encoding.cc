#include "io/encoding.h"

#include <iconv.h>

#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "boost/nowide/utf/convert.hpp"
#include "uchardet.h"

namespace shunt::io {
namespace {

template <typename To>
std::basic_string<To> Recode(const auto& text) {
  return boost::nowide::utf::convert_string<To>(text.data(), text.data() + text.size());
}

// What iconv cannot read is left as it is.
std::string Decode(std::string bytes) {
  uchardet_t detector = uchardet_new();
  uchardet_handle_data(detector, bytes.data(), bytes.size());
  uchardet_data_end(detector);
  // A puzzle has too few letters to tell code pages apart, and its bullets would pass for Chinese.
  const char* encoding = uchardet_get_charset(detector);
  iconv_t decoder = iconv_open("UTF-8", absl::StartsWith(encoding, "UTF-") ? encoding : "CP1252");
  uchardet_delete(detector);
  if (reinterpret_cast<intptr_t>(decoder) == -1) return bytes;
  std::string text(3 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  size_t left = bytes.size();
  size_t room = text.size();
  iconv(decoder, &from, &left, &to, &room);
  iconv_close(decoder);
  return std::move(text.erase(text.size() - room).append(from, left));
}

// Nothing if the character is invisible.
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

std::string ValidUtf8(absl::string_view bytes) { return Recode<char>(bytes); }

std::string ToUtf8(std::string bytes) {
  if (!IsAscii(bytes)) {
    // UTF-8 is text already, and with a single accent in it uchardet would call it something else.
    if (ValidUtf8(bytes) != bytes) bytes = Decode(std::move(bytes));
    absl::StrReplaceAll({{"\ufeff", ""}, {"\xc2\x85", "\n"}, {"\u2028", "\n"}, {"\u2029", "\n"}},
                        &bytes);
  }
  // Padding is at most three NULs in a row. More is binary data, which the reader refuses.
  if (absl::StrContains(bytes, '\0') && !absl::StrContains(bytes, std::string(4, '\0'))) {
    std::erase(bytes, '\0');
  }
  return bytes;
}

std::string ToPlain(absl::string_view utf8) {
  std::u32string plain;
  for (const char32_t code : Recode<char32_t>(utf8)) {
    if (const std::optional<char32_t> spelling = PlainSpelling(code)) plain += *spelling;
  }
  return Recode<char>(plain);
}

std::string Excerpt(absl::string_view utf8) {
  constexpr size_t kMaxCharacters = 40;
  const std::u32string codes = Recode<char32_t>(utf8.substr(0, 4 * kMaxCharacters + 1));
  std::string out;
  for (const char32_t code : codes.substr(0, kMaxCharacters)) {
    if (code < ' ' || (code >= 0x7f && code < 0xa0)) {
      absl::StrAppend(&out, "\\x", absl::Hex(static_cast<uint32_t>(code), absl::kZeroPad2));
    } else {
      out += Recode<char>(std::u32string{code});
    }
  }
  return absl::StrCat("'", out, codes.size() > kMaxCharacters ? "...'" : "'");
}

}  // namespace shunt::io
