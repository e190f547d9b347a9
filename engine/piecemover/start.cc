#include "engine/piecemover/start.h"

#include <algorithm>
#include <vector>

#include "engine/piecemover/draft.h"
#include "engine/piecemover/first_plan.h"
#include "engine/piecemover/ribbon.h"
#include "engine/piecemover/tree.h"
#include "engine/search/anneal.h"

namespace shunt::piecemover {
namespace {

constexpr int kFirstPhases = 8;
constexpr int kDraftChangesPerStep = 64;  // About as long as rerouting once.

class Starter {
 public:
  Starter(const Board& board, const Tuning& tuning, Workbench& bench, search::Budget& stage,
          search::Budget& whole)
      : board_(board),
        traits_(board),
        tuning_(tuning),
        bench_(bench),
        stage_(stage),
        whole_(whole) {}

  std::optional<Sketch> Run() {
    const Draft draft = DraftLayout();
    if (tuning_.blind_share > 0) return GatherThenSort(draft);
    Sketch sketch{PhasePlan(board_.size, traits_.colours, kFirstPhases), draft.layout()};
    return Complete(draft.Errands(), 0, std::move(sketch));
  }

 private:
  // Gives each piece a cell of the layout.
  Draft Assign(const Board& from, const Board& layout) {
    constexpr int kStepsPerPiece = 3;
    constexpr double kMostOfStage = 0.05;
    Draft draft(from, layout, traits_.spacing, tuning_.draft_power);
    search::Budget budget = stage_.Stage(kMostOfStage, kStepsPerPiece * traits_.pieces);
    draft.Freeze(true);
    search::Anneal(draft, {0.05, 0.02, kDraftChangesPerStep}, bench_.random, budget);
    draft.Freeze(false);
    return draft;
  }

  Draft DraftLayout() {
    constexpr double kCold = 0.1;
    const int strand_spacing = traits_.spacing < 3.5 ? 3 : 1;
    Draft draft = Assign(board_, traits_.colours == 1 ? LayTree(board_, bench_.random)
                                                      : LayRibbon(board_, tuning_.passes,
                                                                  strand_spacing, bench_.random));
    search::Budget budget = stage_.Stage(tuning_.draft_share);
    search::Anneal(draft, {std::max(tuning_.draft_heat, kCold), kCold, kDraftChangesPerStep},
                   bench_.random, budget);
    return draft;
  }

  std::optional<Sketch> Complete(std::vector<Errand> errands, int first, Sketch sketch) {
    if (!RouteErrands(std::move(errands), first, sketch.plan, bench_.finder, bench_.random, whole_))
      return std::nullopt;
    return sketch;
  }

  // With colour ignored any piece may join any train anywhere, so the trunk routes form freely. The
  // last phases are then replaced by some that sort the pieces.
  std::optional<Sketch> GatherThenSort(const Draft& draft) {
    constexpr int kPhasesReplaced = 2;
    std::vector<Errand> errands = draft.Errands();
    for (Errand& errand : errands) errand.colour = 1;
    std::optional<Sketch> blind =
        Complete(errands, 0, {PhasePlan(board_.size, 1, kFirstPhases - 2), draft.layout()});
    if (!blind) return std::nullopt;
    Polish polish{tuning_, /*fixed_layout=*/true};
    polish.tuning.heat *= 0.4;
    polish.tuning.phases = std::min(0.5 * tuning_.phases, 11.0);
    search::Budget budget = stage_.Stage(tuning_.blind_share);
    polish.Run(*blind, bench_, budget);

    const Period kept{0,
                      std::min(blind->plan.phases() - kPhasesReplaced, kMaxPhases - kFirstPhases)};
    Sketch sketch{PhasePlan(board_.size, traits_.colours, kept.last + kFirstPhases),
                  draft.layout()};
    Board gathered = Board::Empty(board_.size);
    for (const Square piece : board_.Pieces()) {
      Route route = blind->plan.TraceInOrder(Spot::Of(piece), kept);
      gathered[route.At(kept.last).square()] = route.colour = board_[piece];
      sketch.plan.Add(route, kept);
    }
    return Complete(Assign(gathered, draft.layout().ToBoard()).Errands(), kept.last,
                    std::move(sketch));
  }

  const Board& board_;
  Traits traits_;
  const Tuning& tuning_;
  Workbench& bench_;
  search::Budget& stage_;
  search::Budget& whole_;
};

}  // namespace

std::optional<Sketch> Start(const Board& board, const Tuning& tuning, Workbench& bench,
                            search::Budget& stage, search::Budget& whole) {
  return Starter(board, tuning, bench, stage, whole).Run();
}

}  // namespace shunt::piecemover
