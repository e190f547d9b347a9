// What IDA* and BeamSearch ask of a puzzle. One type is both the puzzle and a position in it:
//
//   using Move = ...;
//   void ForEachMove(auto visit);  Calls visit(move) for each move worth trying. The search
//                                  applies and undoes moves inside `visit`.
//   void Apply(const Move&);
//   void Undo(const Move&);        Takes back the move applied last.
//   int Estimate();                The cost still to pay. For IDA* it must never be too high.
//   bool IsGoal();
//
// BeamSearch also needs `uint64_t Hash()`, equal for equal positions. IDA* can use:
//
//   int Cost(const Move&);         Of the move, before it is applied. Without it, 1.
//   auto Key();                    A value, comparable with ==, that identifies the position
//                                  exactly. With Hash(), it enables the transposition table.
//   bool SetBound(int cost);       Announces each iteration's bound, so that ForEachMove can leave
//                                  out moves that cannot meet it. Returns false if there is no
//                                  answer of that cost or more.
//
// Each part is a concept of its own, so that the compiler names the one that is missing.

#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace shunt::search {

template <typename State>
concept HasMoveType = std::semiregular<typename State::Move>;

template <typename State>
concept HasForEachMove = requires(State state, void (*visit)(const typename State::Move&)) {
  state.ForEachMove(visit);
};

template <typename State>
concept HasApply = requires(State state, const typename State::Move& move) {
  state.Apply(move);
};

template <typename State>
concept HasUndo = requires(State state, const typename State::Move& move) {
  state.Undo(move);
};

template <typename State>
concept HasEstimate = std::is_arithmetic_v<decltype(std::declval<State&>().Estimate())>;

template <typename State>
concept HasIsGoal = std::same_as<decltype(std::declval<State&>().IsGoal()), bool>;

template <typename State>
concept HasHash = std::convertible_to<decltype(std::declval<State&>().Hash()), uint64_t>;

template <typename State>
concept HasCost = requires(State state, const typename State::Move& move) {
  state.Cost(move);
};

template <typename State>
concept HasKey = HasHash<State> && std::regular<decltype(std::declval<State&>().Key())>;

template <typename State>
concept HasSetBound = requires(State state) {
  state.SetBound(0);
};

template <typename State>
concept SearchState =
    std::copy_constructible<State> && HasMoveType<State> && HasForEachMove<State> &&
    HasApply<State> && HasUndo<State> && HasEstimate<State> && HasIsGoal<State>;

template <typename State>
concept BeamProblem = std::copy_constructible<State> && HasMoveType<State> &&
    HasForEachMove<State> && HasApply<State>;

template <typename State>
concept IdaProblem = BeamProblem<State> && HasUndo<State> && HasIsGoal<State>;

template <typename State>
concept BeamState = SearchState<State> && std::copyable<State> && HasHash<State>;

}  // namespace shunt::search
