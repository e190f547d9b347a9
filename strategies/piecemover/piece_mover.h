// shunt's PieceMover solver as a class for other programs.

#pragma once

#include <string>
#include <vector>

// The entry point of TopCoder's Marathon Match 38, under the contest's own names.
class PieceMover {
 public:
  // The contest allowed 10 seconds.
  explicit PieceMover(double seconds = 9.7, int threads = 1)
      : seconds_(seconds), threads_(threads) {}

  // `board` is N rows of N digits, and each move is "<row> <column> <direction>". Throws
  // std::invalid_argument for any other board, and std::runtime_error if no answer is found.
  [[nodiscard]] std::vector<std::string> getMoves(const std::vector<std::string>& board) const;

 private:
  double seconds_;
  int threads_;
};
