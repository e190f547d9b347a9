#include "engine/straightline/goal_pool.h"

#include <algorithm>
#include <list>
#include <mutex>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/search/workers.h"
#include "engine/straightline/attempt.h"
#include "engine/straightline/goal_field.h"
#include "engine/straightline/idle_board.h"
#include "engine/straightline/script.h"

namespace shunt::straightline {
namespace {

class GoalPool {
 public:
  GoalPool(const Puzzle& puzzle, Outcome known, const ExactOptions& options, search::Budget& budget)
      : puzzle_(puzzle),
        options_(options),
        budget_(budget),
        known_(std::move(known)),
        script_(puzzle.board.size, puzzle.turns),
        idle_(puzzle.board, script_.grid()),
        next_deadline_(std::max(known_.lower_bound, 1)) {}

  Outcome Run() {
    search::Workers workers(budget_.repeatable() ? 1 : options_.threads);
    shared_ = workers.count() > 1;
    workers.ForEach(workers.count(), [this](int /*thread*/) {
      std::unique_lock lock(mutex_);
      while (Entry* entry = Choose()) Try(*entry, lock);
    });
    return std::move(known_);
  }

 private:
  struct Entry {
    int deadline;
    Goal goal;
    bool favourite;  // The likeliest of its deadline.
    bool open = true;
    int tries = 0;
    std::vector<search::Budget*> searches;  // Those under way.
  };

  // Only a win by this deadline would be better than the one known.
  [[nodiscard]] int last_deadline() const {
    return known_.plan ? static_cast<int>(known_.plan->size()) - 1 : kMaxDeadline;
  }

  // Playing out the win takes longest and cannot be shared, so threads start the next deadline's
  // favourite ahead of this one's other goals. A thread with nothing new to do races another.
  [[nodiscard]] auto Rank(const Entry& entry) const {
    const bool leads = shared_ && entry.favourite && entry.tries == 0;
    return std::tuple(entry.searches.size(), entry.deadline - (leads ? 1 : 0), entry.tries, !leads);
  }

  Entry* Choose() {
    while (true) {
      entries_.remove_if([](const Entry& entry) { return !entry.open && entry.searches.empty(); });
      Entry* best = nullptr;
      known_.lower_bound = std::min(next_deadline_, last_deadline() + 1);
      for (Entry& entry : entries_) {
        if (!entry.open) continue;
        known_.lower_bound = std::min(known_.lower_bound, entry.deadline);
        if (best == nullptr || Rank(entry) < Rank(*best)) best = &entry;
      }
      budget_.ReportLowerBound(known_.lower_bound);
      if (given_up_ || budget_.Exhausted()) return nullptr;
      if ((best != nullptr && !LooksBeyond(*best)) || !AddDeadline()) return best;
    }
  }

  // Whether a deadline not yet listed may hold a better choice. Not once a goal needs second tries,
  // since it is then likely to be the win.
  [[nodiscard]] bool LooksBeyond(const Entry& best) const {
    const auto retried = [](const Entry& entry) { return entry.open && entry.tries > 1; };
    return shared_ && std::ranges::none_of(entries_, retried) &&
           (!best.searches.empty() || best.deadline + 1 == next_deadline_);
  }

  bool AddDeadline() {
    if (next_deadline_ > last_deadline() || !idle_.can_be_won() || !script_.Reach(next_deadline_)) {
      return false;
    }
    idle_.SetDeadline(script_, next_deadline_);
    const auto goals = field_.Hopefuls(script_, idle_, next_deadline_, budget_);
    if (!goals) return false;
    for (const Goal goal : *goals)
      entries_.push_back({next_deadline_, goal, goal == goals->front()});
    ++next_deadline_;
    return true;
  }

  void Try(Entry& entry, std::unique_lock<std::mutex>& lock) {
    const Attempt attempt{puzzle_, entry.goal, entry.deadline, entry.tries++};
    search::Budget stage = budget_.Aside(attempt.Quota());
    entry.searches.push_back(&stage);
    lock.unlock();
    Attempt::Result result = attempt.Run(options_, stage);
    lock.lock();
    std::erase(entry.searches, &stage);
    if (!entry.open) return;

    if (result.plan) {
      NoteWin(*std::move(result.plan));
    } else if (result.refuted) {
      Close(entry);
    } else if (attempt.number + 1 >= options_.tries) {
      GiveUp();
    }
  }

  void NoteWin(Plan plan) {
    known_.plan = std::move(plan);
    budget_.ReportAnswer(last_deadline() + 1);
    for (Entry& entry : entries_) {
      if (entry.deadline > last_deadline()) Close(entry);
    }
  }

  static void Close(Entry& entry) {
    entry.open = false;
    for (search::Budget* search : entry.searches) search->Stop();
  }

  void GiveUp() {
    given_up_ = true;
    for (Entry& entry : entries_) {
      for (search::Budget* search : entry.searches) search->Stop();
    }
  }

  const Puzzle& puzzle_;
  const ExactOptions& options_;
  search::Budget& budget_;
  bool shared_ = false;

  std::mutex mutex_;  // Guards all that follows.
  Outcome known_;
  Script script_;
  IdleBoard idle_;
  GoalField field_;
  int next_deadline_;
  std::list<Entry> entries_;
  bool given_up_ = false;
};

}  // namespace

Outcome SearchGoalByGoal(const Puzzle& puzzle, Outcome known, const ExactOptions& options,
                         search::Budget& budget) {
  return GoalPool(puzzle, std::move(known), options, budget).Run();
}

}  // namespace shunt::straightline
