#include "engine/piecemover/bounds/dual_ascent.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>

namespace shunt::piecemover {
namespace {

constexpr int kOutside = std::numeric_limits<int>::max();

}  // namespace

void DualAscent::Load(std::span<const Piece> pieces) {
  pieces_.assign(pieces.begin(), pieces.end());
  box_ = {};
  for (const Piece piece : pieces) box_.Include(piece.square);
  pitch_ = box_.columns.length() + 2;
  offsets_ = {-pitch_, pitch_, -1, 1};
  colours_.assign(static_cast<size_t>(box_.rows.length() + 2) * pitch_, kEmpty);
  for (const Piece piece : pieces) colours_[CellOf(piece.square)] = piece.colour;
  FindClans();
}

void DualAscent::FindClans() {
  std::iota(clan_.begin(), clan_.end(), 0);
  for (const Piece piece : pieces_) {
    for (const int offset : {1, pitch_}) {
      const Colour own = clan_[piece.colour];
      const Colour other = clan_[colours_[CellOf(piece.square) + offset]];
      if (other != kEmpty && other != own) std::ranges::replace(clan_, other, own);
    }
  }
}

// The links between the roots go uncounted, so they are chosen near to each other.
void DualAscent::ChooseRoots(size_t first_root) {
  const Square centre = pieces_[first_root].square;
  std::array<const Piece*, kMaxColours + 1> nearest{};
  roles_.assign(colours_.size(), Role::kNone);
  for (const Piece& piece : pieces_) {
    roles_[CellOf(piece.square)] = Role::kWaiting;
    const Piece*& root = nearest[clan_[piece.colour]];
    if (root == nullptr || Distance(piece.square, centre) < Distance(root->square, centre))
      root = &piece;
  }
  for (const Piece* root : nearest) {
    if (root != nullptr) roles_[CellOf(root->square)] = Role::kRoot;
  }
}

// The cut around all that reaches the terminal by arcs that are paid for. False if a root does, or
// another terminal that is waiting, whose own cuts will then serve both.
bool DualAscent::FindCut(int terminal) {
  inside_.assign(1, terminal);
  visited_[terminal] = ++search_;
  cut_.clear();
  for (size_t next = 0; next < inside_.size(); ++next) {
    const int cell = inside_[next];
    for (int side = 0; side < 4; ++side) {
      const int from = cell + offsets_[side];
      if (visited_[from] >= search_) continue;
      if (unpaid_[cell][side] > 0) {
        cut_.push_back({cell, side});
        continue;
      }
      if (roles_[from] != Role::kNone) return false;
      visited_[from] = search_;
      inside_.push_back(from);
    }
  }
  std::erase_if(cut_,
                [this](Arc arc) { return visited_[arc.cell + offsets_[arc.side]] == search_; });
  return true;
}

int DualAscent::Run(size_t first_root, uint8_t grain, absl::FunctionRef<bool(int)> go_on) {
  ChooseRoots(first_root);
  unpaid_.assign(colours_.size(), {grain, grain, grain, grain});
  counted_.assign(colours_.size(), 0);
  visited_.assign(colours_.size(), kOutside);
  for (int row = 1; row <= box_.rows.length(); ++row)
    std::fill_n(&visited_[row * pitch_ + 1], pitch_ - 2, 0);
  search_ = 0;
  queue_.clear();
  for (const Piece piece : pieces_) {
    const int cell = CellOf(piece.square);
    unpaid_[cell] = {};
    if (roles_[cell] == Role::kWaiting) queue_.emplace_back(0, cell);
  }
  std::ranges::make_heap(queue_, std::greater());

  // The smallest cut is paid first, since it uses up the fewest arcs.
  int paid = 0;
  while (!queue_.empty() && go_on(static_cast<int>(inside_.size()))) {
    std::ranges::pop_heap(queue_, std::greater());
    const int terminal = queue_.back().second;
    if (!FindCut(terminal)) {
      roles_[terminal] = Role::kNone;
      queue_.pop_back();
      continue;
    }
    const int size = static_cast<int>(cut_.size());
    if (queue_.size() == 1 || size <= queue_.front().first) {
      for (const Arc arc : cut_) {
        --unpaid_[arc.cell][arc.side];
        counted_[arc.cell] = 1;
      }
      ++paid;
    }
    queue_.back().first = size;
    std::ranges::push_heap(queue_, std::greater());
  }
  return (paid + grain - 1) / grain;
}

}  // namespace shunt::piecemover
