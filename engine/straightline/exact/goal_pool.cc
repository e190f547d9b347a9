#include "engine/straightline/exact/goal_pool.h"

#include <algorithm>
#include <list>
#include <mutex>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/search/workers.h"
#include "engine/straightline/bounds/goal_field.h"
#include "engine/straightline/bounds/refutations.h"
#include "engine/straightline/exact/goal_search.h"

namespace shunt::straightline {
namespace {

class GoalPool {
 public:
  GoalPool(const Script& script, Outcome known, const ExactOptions& options, search::Budget& budget)
      : options_(options),
        budget_(budget),
        refutations_(options.refutations != nullptr ? *options.refutations : own_refutations_),
        known_(std::move(known)),
        idle_(script),
        first_unlisted_(std::max(known_.lower_bound, 1)) {}

  Outcome Run() {
    // Under a work limit, races would change where the work runs out.
    search::Workers workers(budget_.repeatable() ? 1 : options_.threads);
    looks_ahead_ = workers.count() > 1;
    workers.ForEach(workers.count(), [this](int /*thread*/) {
      std::unique_lock lock(mutex_);
      while (Entry* entry = Choose()) {
        if (!TryAhead(*entry, lock)) Search(*entry, lock);
      }
    });
    return std::move(known_);
  }

 private:
  struct Entry {
    int deadline;
    Goal goal;
    bool favourite;    // The likeliest of its deadline.
    bool open = true;  // Until it is refuted, or a win as short is known.
    int tries = 0;
    bool tried_ahead = false;
    std::vector<search::Budget*> searches;  // Those under way.

    void StopSearches() const {
      for (search::Budget* search : searches) search->Stop();
    }
    void Close() {
      open = false;
      StopSearches();
    }
  };

  // What is proved. Only these four change what the invariant speaks of.

  // Only a win by this deadline would be better than the one known.
  [[nodiscard]] int last_deadline() const { return idle_.script().LastDeadlineToBeat(known_); }

  bool ListNextDeadline() {
    const int deadline = first_unlisted_;
    if (deadline > last_deadline() || !idle_.can_be_won()) return false;
    idle_.SetDeadline(deadline);
    const auto goals = OpenGoals(idle_, budget_);
    if (!goals) return false;
    for (const Goal goal : *goals) {
      if (!refutations_.Has(goal, deadline))
        entries_.push_back({deadline, goal, goal == goals->front()});
    }
    ++first_unlisted_;
    return true;
  }

  void Record(Entry& entry, GoalSearch::Result result) {
    if (result.refuted) {
      refutations_.Add(entry.goal, entry.deadline);
      entry.Close();
    }
    if (!result.plan) return;
    known_.plan = std::move(result.plan);
    budget_.ReportValue(last_deadline() + 1);
    for (Entry& other : entries_) {
      if (other.deadline > last_deadline()) other.Close();
    }
  }

  void Record(Colour colour, const PriceField& proof) {
    refutations_.AddAll(idle_.script(), colour, proof, known_.lower_bound);
    for (Entry& entry : entries_) {
      if (refutations_.Has(entry.goal, entry.deadline)) entry.Close();
    }
  }

  void RaiseLowerBound() {
    known_.lower_bound = first_unlisted_;
    if (known_.plan) known_.lower_bound = std::min<int>(first_unlisted_, std::ssize(*known_.plan));
    for (const Entry& entry : entries_) {
      if (entry.open) known_.lower_bound = std::min(known_.lower_bound, entry.deadline);
    }
    budget_.ReportBound(known_.lower_bound);
  }

  // What is searched next. This decides the speed, and never the proof.

  // The least goes first. Playing out the win takes longest and cannot be shared, so threads start
  // the next deadline's favourite ahead of this one's other goals. A thread with nothing new to do
  // races another.
  [[nodiscard]] auto Rank(const Entry& entry) const {
    const bool leads = looks_ahead_ && entry.favourite && entry.tries == 0;
    return std::tuple(entry.searches.size(), entry.deadline - (leads ? 1 : 0), entry.tries, !leads);
  }

  // Whether a deadline not yet listed may hold a better choice. Not once a goal needs second tries,
  // since it is then likely to be the win.
  [[nodiscard]] bool ShouldLookBeyond(const Entry& best) const {
    const auto retried = [](const Entry& entry) { return entry.open && entry.tries > 1; };
    return looks_ahead_ && std::ranges::none_of(entries_, retried) &&
           (!best.searches.empty() || best.deadline + 1 == first_unlisted_);
  }

  // Null when this thread is done.
  Entry* Choose() {
    while (true) {
      entries_.remove_if([](const Entry& entry) { return !entry.open && entry.searches.empty(); });
      RaiseLowerBound();
      if (given_up_ || budget_.Exhausted()) return nullptr;
      Entry* best = nullptr;
      for (Entry& entry : entries_) {
        if (entry.open && (best == nullptr || Rank(entry) < Rank(*best))) best = &entry;
      }
      if ((best != nullptr && !ShouldLookBeyond(*best)) || !ListNextDeadline()) return best;
    }
  }

  // With a win far above the bound, one flow bound between them may refute many deadlines.
  bool TryAhead(Entry& entry, std::unique_lock<std::mutex>& lock) {
    if (!known_.plan || std::exchange(entry.tried_ahead, true)) return false;
    const int ahead = refutations_.Ahead(entry.goal, entry.deadline, last_deadline());
    if (ahead < entry.deadline + 2) return false;
    search::Budget stage = budget_.Aside(search::kUnlimitedWork);
    stage.Spend(ahead);
    entry.searches.push_back(&stage);
    lock.unlock();
    const std::optional<PriceField> proof = RefuteByFlows(idle_.script(), entry.goal, ahead, stage);
    lock.lock();
    std::erase(entry.searches, &stage);
    if (proof) {
      Record(entry.goal.colour, *proof);
    } else if (!stage.Interrupted()) {
      refutations_.NoteSurvival(entry.goal, ahead);
      entry.tried_ahead = false;
    }
    return true;
  }

  void Search(Entry& entry, std::unique_lock<std::mutex>& lock) {
    const GoalSearch search{idle_.script(), entry.goal, entry.deadline, entry.tries++};
    search::Budget stage = budget_.Aside(search.Quota());
    entry.searches.push_back(&stage);
    lock.unlock();
    GoalSearch::Result result = search.Run(options_, stage);
    lock.lock();
    std::erase(entry.searches, &stage);
    if (entry.open) Record(entry, std::move(result));
    if (entry.open && search.restarts + 1 >= options_.goal_tries) {
      given_up_ = true;
      std::ranges::for_each(entries_, &Entry::StopSearches);
    }
  }

  const ExactOptions& options_;
  search::Budget& budget_;
  bool looks_ahead_ = false;

  std::mutex mutex_;  // Guards all that follows.
  Refutations own_refutations_;
  Refutations& refutations_;
  Outcome known_;
  IdleBoard idle_;
  int first_unlisted_;
  std::list<Entry> entries_;
  bool given_up_ = false;
};

}  // namespace

Outcome SearchGoalByGoal(const Script& script, Outcome known, const ExactOptions& options,
                         search::Budget& budget) {
  return GoalPool(script, std::move(known), options, budget).Run();
}

}  // namespace shunt::straightline
