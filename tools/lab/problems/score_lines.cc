#include "tools/lab/problems/score_lines.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "io/encoding.h"

namespace shunt::lab {
namespace {

constexpr size_t kMaxFeatures = 64;
constexpr size_t kMaxRemarkBytes = 300;

// The number after "=", if the text begins with that. NaN if it is none, or has its digits grouped.
std::optional<double> Assigned(absl::string_view text) {
  text = absl::StripLeadingAsciiWhitespace(text);
  if (!absl::ConsumePrefix(&text, "=")) return std::nullopt;
  text = absl::StripLeadingAsciiWhitespace(text);
  absl::ConsumePrefix(&text, "+");
  double value = 0;
  const auto [end, error] = absl::from_chars(text.begin(), text.end(), value);
  const bool grouped =
      text.end() - end > 1 && absl::StrContains(",_'", *end) && absl::ascii_isdigit(end[1]);
  return error == std::errc() && std::isfinite(value) && !grouped ? value : std::nan("");
}

}  // namespace

void ScoreLines::ReadLine(absl::string_view line) {
  constexpr absl::string_view kScore = "Score";
  line = absl::StripAsciiWhitespace(line);
  if (absl::ConsumePrefix(&line, "[DATA]")) {
    const size_t equals = std::min(line.find('='), line.size());
    const double value = Assigned(line.substr(equals)).value_or(std::nan(""));
    if (!std::isnan(value)) Note(absl::StripAsciiWhitespace(line.substr(0, equals)), value);
    return;
  }
  for (size_t at = line.find(kScore); at != absl::string_view::npos;
       at = line.find(kScore, at + 1)) {
    // "BestScore = 5" is something else. A letter just before may also end a colour's escape code.
    const bool in_word = at > 0 && (absl::ascii_isalnum(line[at - 1]) || line[at - 1] == '_') &&
                         !absl::StrContains(line.substr(0, at), '\x1b');
    if (const std::optional<double> score = Assigned(line.substr(at + kScore.size()));
        score && !in_word) {
      score_ = score;
      reason_ = last_remark_;
      return;
    }
  }
  if (!line.empty()) last_remark_ = std::string(line.substr(0, kMaxRemarkBytes));
}

void ScoreLines::Read(absl::string_view text) {
  for (const absl::string_view line : absl::StrSplit(text, absl::ByAnyChar("\r\n"))) ReadLine(line);
}

void ScoreLines::Add(const ScoreLines& later) {
  if (later.score_) score_ = later.score_;
  if (!later.reason().empty() && (later.score_ || reason_.empty())) reason_ = later.reason();
  if (!later.last_remark_.empty()) last_remark_ = later.last_remark_;
  for (const auto& [name, value] : later.features_) Note(name, value);
}

void ScoreLines::Note(absl::string_view name, double value) {
  const auto known = std::ranges::find(features_, name, &io::Features::value_type::first);
  if (known != features_.end()) {
    known->second = value;
  } else if (features_.size() < kMaxFeatures && !name.empty() && name.size() < kMaxRemarkBytes) {
    features_.emplace_back(io::ValidUtf8(name), value);
  }
}

}  // namespace shunt::lab
