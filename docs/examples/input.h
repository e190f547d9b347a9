// How the examples read their arguments and their cases.

#pragma once

#include <cmath>
#include <cstdlib>
#include <istream>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

// The program ends with status 2 after one of these.
struct BadInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline bool ReadNumber(const std::string& text, double& value) {
  char* end = nullptr;
  value = std::strtod(text.c_str(), &end);
  return !text.empty() && *end == '\0' && std::isfinite(value);
}

// Reads SECONDS and then name=value for any of the options, and returns the seconds.
inline double ReadArguments(int argc, char** argv, std::map<std::string, double>& options,
                            const std::string& usage) {
  const auto read = [&](const std::string& text) {
    double value = 0;
    if (!ReadNumber(text, value) || value < 0 || value > 1e9) throw BadInput("usage: " + usage);
    return value;
  };
  for (int index = 2; index < argc; ++index) {
    const std::string word = argv[index];
    const auto option = options.find(word.substr(0, word.find('=')));
    if (option == options.end()) throw BadInput("usage: " + usage);
    option->second = read(word.substr(word.find('=') + 1));
  }
  return read(argc > 1 ? argv[1] : "");
}

// The words of a text, taken one at a time. A comment runs from # to the end of its line.
class Words {
 public:
  explicit Words(std::istream& stream) {
    int number = 0;
    for (std::string line; std::getline(stream, line);) {
      if (++number == 1 && line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
      if (line.find('\0') != std::string::npos)
        throw BadInput("line " + std::to_string(number) + ": this is not UTF-8 or ASCII text");
      line = line.substr(0, line.find('#'));
      constexpr const char* kGaps = " \t\r\f:";
      for (size_t start = line.find_first_not_of(kGaps); start != std::string::npos;) {
        const size_t end = line.find_first_of(kGaps, start);
        words_.push_back({line.substr(start, end - start), number});
        start = line.find_first_not_of(kGaps, end);
      }
    }
    words_.push_back({"", words_.empty() ? 1 : words_.back().line});
  }

  [[nodiscard]] size_t left() const { return words_.size() - 1 - next_; }
  // Empty at the end.
  [[nodiscard]] const std::string& Peek() const { return words_[next_].text; }
  const std::string& Take() { return words_[left() > 0 ? next_++ : next_].text; }
  void SkipLine() {
    for (const int line = words_[next_].line; left() > 0 && words_[next_].line == line;) ++next_;
  }

  double TakeReal(const char* what, double low, double high) {
    double value = 0;
    if (!ReadNumber(Peek(), value) || value < low || value > high) Refuse(what);
    ++next_;
    return value;
  }

  int TakeInteger(const char* what, int low, int high) {
    double value = 0;
    if (!ReadNumber(Peek(), value) || value < low || value > high || value != std::floor(value))
      Refuse(std::string(what) + ", a whole number from " + std::to_string(low) + " to " +
             std::to_string(high));
    ++next_;
    return static_cast<int>(value);
  }

  void ExpectEnd() const {
    if (left() > 0) Refuse("the end of the case");
  }

  [[noreturn]] void Refuse(const std::string& expected) const {
    throw BadInput("line " + std::to_string(words_[next_].line) + ": expected " + expected +
                   ", but found " + (left() > 0 ? '"' + Peek().substr(0, 40) + '"' : "the end"));
  }

 private:
  struct Word {
    std::string text;
    int line;
  };

  std::vector<Word> words_;  // The last is empty.
  size_t next_ = 0;
};
