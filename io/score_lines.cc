#include "io/score_lines.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "io/encoding.h"
#include "re2/re2.h"

namespace shunt::io {
namespace {

constexpr size_t kMaxFeatures = 64;
constexpr size_t kMaxRemarkBytes = 300;
constexpr size_t kMaxQuotedBytes = 100;

re2::StringPiece Piece(absl::string_view text) { return {text.data(), text.size()}; }

// The number that the text begins with. What comes after it must not be more of a number, as in
// "1 234", "1.234.567", "12k" or "3/4".
ScoreLines::Score LeadingNumber(absl::string_view text) {
  static const RE2 kNumber(R"(\s*\+?(-?(?:\d+(\.\d+)?|(\.\d+))([eE][-+]?\d+)?))");
  static const RE2 kMore(R"([A-Za-z_]|(?:[,.'/:^*’]|\pZ)\d)");
  re2::StringPiece rest = Piece(text);
  std::string digits;
  double value = 0;
  if (!RE2::Consume(&rest, kNumber, &digits) || RE2::Consume(&rest, kMore) ||
      !absl::SimpleAtod(digits, &value) || !std::isfinite(value)) {
    return {.doubt = "is not a plain number"};
  }
  if (std::abs(value) >= 0x1p53 && digits.find_first_of(".eE") == std::string::npos &&
      absl::StrFormat("%.0f", value) != digits) {
    return {.doubt = "is a whole number above 2^53, which cannot be kept exactly"};
  }
  return {value};
}

}  // namespace

absl::StatusOr<ScoreLines> ScoreLines::For(const std::string& pattern) {
  ScoreLines lines;
  if (pattern.empty()) return lines;
  lines.pattern_ = std::make_shared<const RE2>(pattern, RE2::Quiet);
  if (lines.pattern_->NumberOfCapturingGroups() > 0) return lines;
  return absl::InvalidArgumentError(absl::StrCat(
      "--score-pattern ", pattern, ": ",
      lines.pattern_->ok() ? "it needs a group in parentheses" : lines.pattern_->error()));
}

void ScoreLines::ReadLine(absl::string_view line) {
  std::string plain;
  if (absl::StrContains(line, '\x1b')) {
    static const RE2 kColours("\x1b(?:\\[[0-9;?]*[A-Za-z]|\\(B)");
    RE2::GlobalReplace(&(plain = std::string(line)), kColours, "");
    line = plain;
  }
  line = absl::StripAsciiWhitespace(line);
  if (absl::string_view data = line; absl::ConsumePrefix(&data, "[DATA]")) {
    const std::pair<absl::string_view, absl::string_view> sides =
        absl::StrSplit(data, absl::MaxSplits('=', 1));
    const std::string name = ValidUtf8(absl::StripAsciiWhitespace(sides.first));
    if (const std::optional<double> value = LeadingNumber(sides.second).value)
      AddFeatures({{name, *value}}, features_);
    // A tester's score may follow on the same line, if the solver left it unfinished.
    if (pattern_ == nullptr) line = sides.second;
    if (!ReadScore(line)) return;
  } else if (!ReadScore(line)) {
    if (!line.empty())
      (score_ ? remark_after_ : remark_before_) = std::string(line.substr(0, kMaxRemarkBytes));
    return;
  }
  if (!remark_after_.empty()) remark_before_ = std::exchange(remark_after_, "");
}

// Returns whether the line had a score.
bool ScoreLines::ReadScore(absl::string_view line) {
  static const RE2 kAssignment(R"(([A-Za-z_]*)Score\s*=)", RE2::Latin1);
  if (pattern_ == nullptr && !absl::StrContains(line, "Score")) return false;
  const RE2& pattern = pattern_ == nullptr ? kAssignment : *pattern_;
  bool found = false;
  std::array<re2::StringPiece, 2> match;
  for (size_t from = 0; from < line.size() && pattern.Match(Piece(line), from, line.size(),
                                                            RE2::UNANCHORED, match.data(), 2);) {
    const size_t start = match[0].data() - line.data();
    from = std::max(start + match[0].size(), from + 1);
    const absl::string_view group(match[1].data(), match[1].size());
    Score score = LeadingNumber(pattern_ == nullptr ? line.substr(from) : group);
    if (pattern_ == nullptr && !group.empty()) {
      // BestScore and best_Score are other names. But "doneScore" may be a tester's score after a
      // solver's unfinished line, so it casts doubt on any score before it.
      const bool is_name = absl::ascii_isupper(group.front()) || absl::StrContains(group, '_');
      if (is_name || (score_ && score_->value == score.value)) continue;
      score = {.doubt = "may be a score or another figure"};
    }
    score.line = ValidUtf8(line.substr(start, kMaxQuotedBytes));
    score_ = std::move(score);
    found = true;
  }
  return found;
}

void ScoreLines::Read(absl::string_view text) {
  for (const absl::string_view line : absl::StrSplit(text, absl::ByAnyChar("\r\n"))) ReadLine(line);
}

std::string ScoreLines::reason() const {
  return absl::StrCat(remark_before_, remark_before_.empty() || remark_after_.empty() ? "" : "; ",
                      remark_after_);
}

void AddFeatures(const Features& later, Features& features) {
  for (const auto& [name, value] : later) {
    const auto known = std::ranges::find(features, name, &Features::value_type::first);
    if (known != features.end()) {
      known->second = value;
    } else if (features.size() < kMaxFeatures && !name.empty() && name.size() < kMaxRemarkBytes) {
      features.emplace_back(name, value);
    }
  }
}

}  // namespace shunt::io
