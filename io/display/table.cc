#include "io/display/table.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace shunt::io {
namespace {

std::string OnOneLine(std::string text) {
  std::ranges::replace_if(text, absl::ascii_iscntrl, ' ');
  return text;
}

size_t WidthOf(const std::string& utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xc0) != 0x80; });
}

std::vector<bool> NumericColumns(const Table& table) {
  std::vector<bool> numeric(table.columns.size());
  for (const std::vector<Cell>& row : table.rows) {
    for (size_t column = 0; column < row.size(); ++column) {
      if (row[column].data.is_number()) numeric[column] = true;
    }
  }
  return numeric;
}

std::vector<Cell> Header(const Table& table) {
  return {table.columns.begin(), table.columns.end()};
}

std::string EscapeMarkdown(const std::string& text) {
  std::string escaped;
  for (const char character : OnOneLine(text)) {
    if (absl::StrContains("\\`*_[]<>|&~$", character)) escaped += '\\';
    escaped += character;
  }
  return escaped;
}

std::string CsvField(const Cell& cell) {
  // A value may need all of a double's digits.
  if (cell.data.is_number()) {
    const double number = cell.data;
    return absl::StrFormat("%.*g", std::abs(number) < 1e6 ? 12 : 17, number);
  }
  const absl::string_view visible = absl::StripLeadingAsciiWhitespace(cell.text);
  const bool formula = !visible.empty() && absl::StrContains("=+-@", visible.front());
  std::string text = formula ? "'" + cell.text : cell.text;
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  return absl::StrCat("\"", absl::StrReplaceAll(text, {{"\"", "\"\""}}), "\"");
}

}  // namespace

void AddRow(const RowFields& fields, Table& table) {
  std::vector<Cell>& row = table.rows.emplace_back();
  for (const auto& [key, cell, heading] : fields) {
    if (!heading) continue;
    if (table.rows.size() == 1) table.columns.push_back(*heading);
    row.push_back(cell);
  }
}

Json ToJson(const RowFields& fields) {
  Json json = Json::object();
  for (const auto& [key, cell, heading] : fields) {
    if (!key.empty())
      json[key] = cell.data.is_null() && !cell.text.empty() ? Json(cell.text) : cell.data;
  }
  return json;
}

std::string ToText(const Table& table) {
  const std::vector<bool> numeric = NumericColumns(table);
  std::vector<std::vector<Cell>> rows = {Header(table)};
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  std::vector<size_t> widths(table.columns.size());
  for (const std::vector<Cell>& row : rows) {
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], WidthOf(row[column].text));
  }
  std::string text = table.title.empty() ? "" : OnOneLine(table.title) + "\n";
  for (const std::vector<Cell>& row : rows) {
    std::string line;
    for (size_t column = 0; column < row.size(); ++column) {
      const std::string cell = OnOneLine(row[column].text);
      const std::string padding(widths[column] - WidthOf(cell), ' ');
      absl::StrAppend(&line, "  ", numeric[column] ? padding + cell : cell + padding);
    }
    absl::StrAppend(&text, absl::StripTrailingAsciiWhitespace(line), "\n");
  }
  return table.note.empty() ? text : absl::StrCat(text, table.note, "\n");
}

std::string ToMarkdown(const Table& table) {
  std::string text = absl::StrCat("## ", EscapeMarkdown(table.title), "\n\n");
  const auto add_row = [&text](const std::vector<Cell>& row) {
    for (const Cell& cell : row) absl::StrAppend(&text, "| ", EscapeMarkdown(cell.text), " ");
    text += "|\n";
  };
  add_row(Header(table));
  for (const bool numeric : NumericColumns(table)) text += numeric ? "| ---: " : "| --- ";
  text += "|\n";
  std::ranges::for_each(table.rows, add_row);
  if (table.note.empty()) return text;
  for (const absl::string_view line : absl::StrSplit(table.note, '\n'))
    absl::StrAppend(&text, "\n", EscapeMarkdown(std::string(line)));
  return text + "\n";
}

std::string ToCsv(const std::vector<Cell>& row) {
  std::string text;
  for (const Cell& cell : row)
    absl::StrAppend(&text, CsvField(cell), &cell == &row.back() ? "\n" : ",");
  return text;
}

Json ToJson(const Table& table) {
  Json rows = Json::array();
  for (const std::vector<Cell>& row : table.rows) {
    Json& cells = rows.emplace_back(Json::array());
    for (const Cell& cell : row)
      cells.push_back(Json::array({cell.text, cell.data.is_number() ? cell.data : Json()}));
  }
  return {{"title", table.title}, {"columns", table.columns}, {"rows", rows}, {"note", table.note}};
}

}  // namespace shunt::io
