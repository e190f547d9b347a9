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
  Cell(int count) : text(std::to_string(count)), number(count) {}
  // NOLINTEND(google-explicit-constructor)
  Cell(std::string text, std::optional<double> number) : text(std::move(text)), number(number) {}

  std::string text;
  std::optional<double> number;  // What a spreadsheet or a sort should use instead.
};

struct Table {
  std::string title;
  std::vector<std::string> columns;
  std::vector<std::vector<Cell>> rows;
  std::string note;
};

// In all three, a cell's text stays text: it can start no escape sequence, markup or formula.
std::string ToText(const Table& table);
std::string ToMarkdown(const Table& table);
std::string ToCsv(const Table& table);

// As io/pages/table.js takes it. Each cell is its text, and its number or null.
Json ToJson(const Table& table);

}  // namespace shunt::io
