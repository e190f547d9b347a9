// Lets ThreadSanitizer see how oneTBB hands a job from one thread to another.

#pragma once

#include <atomic>
#include <tuple>

namespace shunt::search::internal {

// TBB parameters a job after its start and before its end, but in a library that ThreadSanitizer
// cannot see into. This states those two parameters again, and no other, so races between jobs
// still show.
class Handover {
 public:
  Handover() { begun_.store(true, std::memory_order_release); }
  Handover(const Handover&) = delete;
  Handover& operator=(const Handover&) = delete;
  ~Handover() { std::ignore = ended_.load(std::memory_order_acquire); }

  void Run(auto job) {
    std::ignore = begun_.load(std::memory_order_acquire);
    job();
    ended_.fetch_add(1, std::memory_order_release);
  }

 private:
  std::atomic<bool> begun_;
  std::atomic<unsigned> ended_ = 0;
};

}  // namespace shunt::search::internal
