#include "workers.h"

#include <algorithm>
#include <future>
#include <stdexcept>
#include <system_error>
#include <thread>
#include <vector>

#include "handover.h"
#include "oneapi/tbb/info.h"
#include "oneapi/tbb/parallel_for.h"
#include "oneapi/tbb/task_arena.h"
#include "oneapi/tbb/task_group.h"

namespace shunt::search {
namespace {

using internal::Handover;

void Spawn(tbb::task_group& group, int jobs, const std::function<int(int)>& job,
           Handover& handover) {
  for (int i = 0; i < jobs; ++i) {
    group.run([&group, &job, &handover] {
      handover.Run(
          [&] { Spawn(group, job(tbb::this_task_arena::current_thread_index()), job, handover); });
    });
  }
}

// TBB ends the process if the system refuses it a thread, so as many are tried out first.
int StartableThreads(int wanted) {
  std::promise<void> tried;
  std::vector<std::jthread> threads;
  try {
    for (const std::shared_future<void> all = tried.get_future(); std::ssize(threads) + 1 < wanted;)
      threads.emplace_back([all] { all.wait(); });
  } catch (const std::system_error&) {
    wanted = static_cast<int>(threads.size()) + 1;
  }
  tried.set_value();
  return wanted;
}

int UsableThreads(int threads) {
  if (threads < 0) throw std::invalid_argument("the number of threads must not be negative");
  if (threads == 1) return 1;  // Spares TBB's start-up.
  static const int kStartable = StartableThreads(AvailableCores());
  return threads == kAllCores ? kStartable : std::min(threads, kStartable);
}

}  // namespace

int AvailableCores() { return tbb::info::default_concurrency(); }

class Workers::Arena : public tbb::task_arena {
  using task_arena::task_arena;
};

Workers::Workers(int threads) : count_(UsableThreads(threads)) {}

Workers::~Workers() = default;

Workers::Arena& Workers::arena() {
  if (arena_ == nullptr) arena_ = std::make_unique<Arena>(count_);
  return *arena_;
}

void Workers::Share(int jobs, const std::function<void(int)>& job) {
  Arena& threads = arena();  // Before the handover, since a job may share out jobs of its own.
  Handover handover;
  const auto run = [&](int index) { handover.Run([&] { job(index); }); };
  threads.execute([&] { tbb::parallel_for(0, jobs, run, tbb::simple_partitioner()); });
}

void Workers::Drain(int jobs, const std::function<int(int)>& job) {
  Arena& threads = arena();
  Handover handover;
  threads.execute([&] {
    tbb::task_group group;
    Spawn(group, jobs, job, handover);
    group.wait();
  });
}

}  // namespace shunt::search
