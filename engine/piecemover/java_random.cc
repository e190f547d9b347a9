#include "engine/piecemover/java_random.h"

#include <bit>
#include <span>

namespace shunt::piecemover {
namespace {

// FIPS 180-4, for a message short enough to be padded into one block.
std::array<uint8_t, 20> Sha1(std::span<const uint8_t> message) {
  std::array<uint32_t, 80> words{};
  for (size_t index = 0; index <= message.size(); ++index) {
    const uint32_t byte = index < message.size() ? message[index] : 0x80;
    words[index / 4] |= byte << (24 - 8 * (index % 4));
  }
  words[15] = 8 * message.size();
  for (size_t t = 16; t < words.size(); ++t) {
    words[t] = std::rotl(words[t - 3] ^ words[t - 8] ^ words[t - 14] ^ words[t - 16], 1);
  }
  constexpr std::array<uint32_t, 5> kStart = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476,
                                              0xc3d2e1f0};
  constexpr std::array<uint32_t, 4> kRounds = {0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6};
  std::array<uint32_t, 5> hash = kStart;
  for (size_t t = 0; t < words.size(); ++t) {
    const auto [a, b, c, d, e] = hash;
    const std::array<uint32_t, 4> mixes = {(b & c) | (~b & d), b ^ c ^ d,
                                           (b & c) | (b & d) | (c & d), b ^ c ^ d};
    hash = {std::rotl(a, 5) + mixes[t / 20] + e + kRounds[t / 20] + words[t], a, std::rotl(b, 30),
            c, d};
  }
  std::array<uint8_t, 20> digest{};
  for (size_t index = 0; index < digest.size(); ++index) {
    digest[index] = (hash[index / 4] + kStart[index / 4]) >> (24 - 8 * (index % 4));
  }
  return digest;
}

std::array<uint8_t, 8> LittleEndian(uint64_t word) {
  std::array<uint8_t, 8> bytes{};
  for (size_t index = 0; index < bytes.size(); ++index) bytes[index] = word >> (8 * index);
  return bytes;
}

}  // namespace

JavaRandom::JavaRandom(uint64_t seed) : state_(Sha1(LittleEndian(seed))) {}

uint8_t JavaRandom::NextByte() {
  if (used_ == output_.size()) {
    output_ = Sha1(state_);
    used_ = 0;
    const Digest before = state_;
    int carry = 1;
    for (size_t index = 0; index < state_.size(); ++index) {
      // Java's bytes are signed, so the carry can be negative.
      carry += static_cast<int8_t>(state_[index]) + static_cast<int8_t>(output_[index]);
      state_[index] = static_cast<uint8_t>(carry);
      carry >>= 8;
    }
    if (state_ == before) ++state_[0];
  }
  return output_[used_++];
}

uint32_t JavaRandom::NextBits(int count) {
  uint32_t bits = 0;
  int taken = 0;
  for (; taken < count; taken += 8) bits = bits << 8 | NextByte();
  return bits >> (taken - count);
}

int JavaRandom::NextInt(int bound) {
  constexpr uint64_t kRange = uint64_t{1} << 31;
  uint64_t draw = NextBits(31);
  if (std::has_single_bit(static_cast<unsigned>(bound)))
    return static_cast<int>(draw * bound >> 31);
  while (draw >= kRange - kRange % bound) draw = NextBits(31);
  return static_cast<int>(draw % bound);
}

double JavaRandom::NextDouble() {
  const uint64_t high = NextBits(26);
  return static_cast<double>(high << 27 | NextBits(27)) * 0x1p-53;
}

}  // namespace shunt::piecemover
