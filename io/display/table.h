// Lays out a table as text, Markdown, CSV or the data of a page.

#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "io/json.h"

namespace shunt::io {

struct Cell {
  // NOLINTBEGIN(google-explicit-constructor): a row is written as a plain list.
  Cell(std::string text) : text(std::move(text)) {}
  Cell(const char* text) : text(text) {}
  Cell(int count) : text(std::to_string(count)), data(count) {}
  // NOLINTEND(google-explicit-constructor)
  Cell(std::string text, Json data) : text(std::move(text)), data(std::move(data)) {}

  std::string text;
  Json data;  // What a program gets in place of the text, unless this is null.
};

struct Table {
  std::string title;
  std::vector<std::string> columns;
  std::vector<std::vector<Cell>> rows;
  std::string note;
};

// One fact about a row, described once for people and for programs.
struct Field {
  std::string key;  // Its name in JSON. With no key, it is only for people.
  Cell cell;
  std::optional<std::string> heading;  // With no heading, it is only for programs.
};
using RowFields = std::vector<Field>;

// Every row must have the same headings.
void AddRow(const RowFields& fields, Table& table);
// A cell with neither data nor text is null.
Json ToJson(const RowFields& fields);

// In all three, a cell's text stays text: it can start no escape sequence, markup or formula.
std::string ToText(const Table& table);
std::string ToMarkdown(const Table& table);
std::string ToCsv(const std::vector<Cell>& row);

// As io/pages/table.js takes it. Each cell is its text, and its number or null.
Json ToJson(const Table& table);

}  // namespace shunt::io
