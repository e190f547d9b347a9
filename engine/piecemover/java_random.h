// The random numbers of Java's SHA1PRNG, with which the contest drew its boards.

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace shunt::piecemover {

// The draws of Java's SecureRandom("SHA1PRNG") after setSeed, which the contest's generator used.
// SHA-1 is written out here because a cryptography library would slow the start of every run.
class JavaRandom {
 public:
  explicit JavaRandom(uint64_t seed);

  int NextInt(int bound);
  double NextDouble();

 private:
  using Digest = std::array<uint8_t, 20>;

  uint8_t NextByte();
  uint32_t NextBits(int count);

  Digest state_;
  Digest output_{};
  size_t used_ = output_.size();
};

}  // namespace shunt::piecemover
