#include "io/display/page.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "io/encoding.h"
#include "page_assets.inc"

namespace shunt::io {
namespace {

// In JSON a < can stand only inside a string, where its escape means the same.
constexpr absl::string_view kLessThan = "\\u003c";

std::string Page(absl::string_view title, absl::string_view json, absl::string_view script) {
  return absl::StrCat(
      R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<title>)",
      absl::StrReplaceAll(ValidUtf8(title), {{"&", "&amp;"}, {"<", "&lt;"}}), "</title>\n<style>\n",
      page_css, player_css,
      "</style>\n<body>\n<noscript>This page needs JavaScript.</noscript>\n"
      R"(<script type="application/json" id="data">)",
      absl::StrReplaceAll(json, {{"<", kLessThan}}), "</script>\n<script>\n", page_js, script,
      "</script>\n");
}

}  // namespace

size_t BytesInPage(absl::string_view json) {
  return json.size() + std::ranges::count(json, '<') * (kLessThan.size() - 1);
}

std::string ReportPage(absl::string_view title, absl::string_view json) {
  return Page(title, json,
              absl::StrCat(replay_js, drawing_js, player_js, chart_js, table_js, effects_js,
                           runs_js, history_js, report_js));
}

std::string ReplayPage(absl::string_view title, absl::string_view json) {
  return Page(title, json, absl::StrCat(replay_js, drawing_js, player_js, replay_page_js));
}

}  // namespace shunt::io
