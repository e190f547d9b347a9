#include "io/encoding.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace shunt::io {
namespace {

constexpr char32_t kByteOrderMark = 0xfeff;
constexpr char32_t kReplacement = 0xfffd;

void AppendUtf8(char32_t code, std::string& out) {
  constexpr std::array<uint8_t, 4> kLeads = {0, 0xc0, 0xe0, 0xf0};
  constexpr std::array<char32_t, 3> kLimits = {0x80, 0x800, 0x10000};
  if (code == 0x85 || code == 0x2028 || code == 0x2029) code = '\n';
  if (code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) code = kReplacement;
  int tail = static_cast<int>(std::ranges::upper_bound(kLimits, code) - kLimits.begin());
  out += static_cast<char>(kLeads[tail] | code >> (6 * tail));
  while (tail-- > 0) out += static_cast<char>(0x80 | (code >> (6 * tail) & 0x3f));
}

// Only the punctuation differs from Latin-1 in a way that matters here.
char32_t FromWindows1252(uint8_t byte) {
  constexpr std::array<char32_t, 7> kFrom91 = {0x2018, 0x2019, 0x201c, 0x201d,
                                               0x2022, 0x2013, 0x2014};
  if (byte >= 0x91 && byte <= 0x97) return kFrom91[byte - 0x91];
  return byte < 0xa0 ? kReplacement : byte;
}

char32_t TakeUtf8(absl::string_view& bytes) {
  const auto lead = static_cast<uint8_t>(bytes.front());
  bytes.remove_prefix(1);
  if (lead < 0x80) return lead;
  const size_t tail = std::countl_one(lead) - 1;
  if (lead < 0xc2 || lead > 0xf4 || tail > bytes.size()) return FromWindows1252(lead);
  char32_t code = lead & (0x3f >> tail);
  for (const char next : bytes.substr(0, tail)) {
    if ((next & 0xc0) != 0x80) return FromWindows1252(lead);
    code = code << 6 | (next & 0x3f);
  }
  bytes.remove_prefix(tail);
  return code;
}

struct WideEncoding {
  size_t width;
  bool big_endian;

  [[nodiscard]] char32_t UnitAt(absl::string_view bytes, size_t index) const {
    char32_t unit = 0;
    for (size_t byte = 0; byte < width; ++byte) {
      unit = unit << 8 |
             static_cast<uint8_t>(bytes[index * width + (big_endian ? byte : width - 1 - byte)]);
    }
    return unit;
  }

  // Without a mark, the sign is that nearly every unit is ASCII, as nearly all of a puzzle is.
  [[nodiscard]] bool Fits(absl::string_view bytes) const {
    const size_t units = std::min<size_t>(bytes.size() / width, 256);
    if (units == 0) return false;
    if (UnitAt(bytes, 0) == kByteOrderMark) return true;
    size_t ascii = 0;
    for (size_t index = 0; index < units; ++index) {
      const char32_t unit = UnitAt(bytes, index);
      ascii += unit > 0 && unit < 0x80 ? 1 : 0;
    }
    return 2 * ascii > units;
  }

  [[nodiscard]] std::string Decode(absl::string_view bytes) const {
    std::string out;
    const size_t units = bytes.size() / width;
    for (size_t index = 0; index < units; ++index) {
      char32_t code = UnitAt(bytes, index);
      if (code >> 10 == 0x36 && index + 1 < units && UnitAt(bytes, index + 1) >> 10 == 0x37) {
        code = 0x10000 + ((code & 0x3ff) << 10 | (UnitAt(bytes, ++index) & 0x3ff));
      }
      if (code != kByteOrderMark) AppendUtf8(code, out);
    }
    // Half a unit is a cut-off file, unless a tool that knows only bytes ended it so.
    const absl::string_view rest = bytes.substr(units * width);
    if (rest.find_first_not_of("\x1a\r\n") != absl::string_view::npos)
      AppendUtf8(kReplacement, out);
    return out;
  }
};

// The empty string drops the character.
std::optional<std::string> PlainSpelling(char32_t code) {
  const auto among = [code](std::u32string_view set) {
    return set.find(code) != std::u32string_view::npos;
  };
  if (code >= 0xff01 && code <= 0xff5e) return std::string(1, static_cast<char>(code - 0xfee0));
  if ((code >= 0x2000 && code <= 0x200a) || among(U"\u00a0\u202f\u205f\u3000")) return " ";
  if ((code >= 0x200b && code <= 0x200f) || (code >= 0x202a && code <= 0x202e) ||
      among(U"\u00ad\u2060")) {
    return "";
  }
  if (among(U"\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb")) return "\"";
  if (among(U"\u2022\u2023\u2043\u25aa\u25cf\u25e6\u00b7\u2013\u2014\uf0b7")) return "*";
  return std::nullopt;
}

}  // namespace

bool IsAscii(absl::string_view bytes) {
  uint8_t seen = 0;
  for (const char byte : bytes) seen |= static_cast<uint8_t>(byte);
  return seen < 0x80;
}

std::string ToUtf8(std::string bytes) {
  if (absl::StrContains(bytes, '\0')) {
    for (const WideEncoding wide : {WideEncoding{4, false}, {4, true}, {2, false}, {2, true}}) {
      if (wide.Fits(bytes)) return wide.Decode(bytes);
    }
  }
  if (IsAscii(bytes)) return bytes;
  std::string out;
  for (absl::string_view rest = bytes; !rest.empty();) {
    if (const char32_t code = TakeUtf8(rest); code != kByteOrderMark) AppendUtf8(code, out);
  }
  return out;
}

std::string ToPlain(absl::string_view utf8) {
  std::string out;
  out.reserve(utf8.size());
  while (!utf8.empty()) {
    const char32_t code = TakeUtf8(utf8);
    if (const auto plain = code < 0x80 ? std::nullopt : PlainSpelling(code)) {
      out += *plain;
    } else {
      AppendUtf8(code, out);
    }
  }
  return out;
}

std::string Excerpt(absl::string_view utf8) {
  constexpr int kMaxCharacters = 40;
  std::string out;
  for (int taken = 0; taken < kMaxCharacters && !utf8.empty(); ++taken) {
    const char32_t code = TakeUtf8(utf8);
    if (code < ' ' || (code >= 0x7f && code < 0xa0)) {
      absl::StrAppend(&out, "\\x", absl::Hex(static_cast<uint32_t>(code), absl::kZeroPad2));
    } else {
      AppendUtf8(code, out);
    }
  }
  return absl::StrCat("'", out, utf8.empty() ? "'" : "...'");
}

}  // namespace shunt::io
