// The one reading layer under every puzzle and answer. It undoes what editors, web pages and
// spreadsheets do to a file, so that each game's reader sees only lines of fields.

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace shunt::io {

inline constexpr size_t kMaxFileBytes = size_t{16} << 20;

// The most that is read, so that the wrong file gets a quick error. Some answers need more.
struct Capacity {
  size_t bytes = kMaxFileBytes;
  size_t lines = 1'000'100;
  size_t line_bytes = size_t{2} << 20;
};

// A line of a file that is not blank.
class Line {
 public:
  Line(int number, absl::string_view verbatim, absl::string_view content)
      : verbatim_(verbatim.data()),
        content_(content.data()),
        verbatim_size_(verbatim.size()),
        content_size_(content.size()),
        number_(number) {}

  [[nodiscard]] int number() const { return number_; }
  // The line as it stands in the file, without its line end.
  [[nodiscard]] absl::string_view verbatim() const { return {verbatim_, verbatim_size_}; }
  // The line in plain characters, without a list bullet.
  [[nodiscard]] absl::string_view content() const { return {content_, content_size_}; }

 private:
  // Two string_views would take a quarter more memory on a million lines.
  const char* verbatim_;
  const char* content_;
  uint32_t verbatim_size_;
  uint32_t content_size_;
  int number_;
};

class Text {
 public:
  // `name` is what messages call the file. Refuses binary data, and anything past the limits.
  static absl::StatusOr<Text> Decode(std::string name, std::string bytes,
                                     const Capacity& capacity = {});

  [[nodiscard]] const std::string& name() const { return name_; }
  // The lines, without blank lines, ruled lines, code fences and comments.
  [[nodiscard]] std::span<const Line> lines() const { return lines_; }
  // Returns the lines from the first that `starts_body` accepts. The earlier ones are a title.
  [[nodiscard]] std::span<const Line> Body(absl::FunctionRef<bool(const Line&)> starts_body) const;

  // These three give "name:line: cause". ErrorAtEnd names the last line.
  [[nodiscard]] std::string At(const Line& line, absl::string_view cause) const;
  [[nodiscard]] absl::Status ErrorAt(const Line& line, absl::string_view cause) const;
  [[nodiscard]] absl::Status ErrorAtEnd(absl::string_view cause) const;

 private:
  struct Storage {
    std::string verbatim;
    std::string plain;  // Empty if it would be the same as `verbatim`.
  };

  Text() = default;
  absl::Status SplitLines(const Capacity& capacity);

  std::string name_;
  std::shared_ptr<const Storage> storage_;  // Keeps the lines valid when the text moves.
  std::vector<Line> lines_;
};

// Removes and returns the first field of `rest`, or nothing if there is none. Fields are separated
// by spaces, tabs, commas, semicolons, bars, quotes and brackets.
absl::string_view TakeField(absl::string_view& rest);

using Fields = absl::InlinedVector<absl::string_view, 8>;

Fields SplitFields(absl::string_view content);

// Removes what a list puts before an item: `-`, `*`, `>`, `12.` or `12)`.
absl::string_view WithoutBullet(absl::string_view content);

}  // namespace shunt::io
