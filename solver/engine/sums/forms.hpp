#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/game/rules.hpp"

namespace notakto {

/// Names a game tree. Form 0 is the dead board, and a form's options have smaller numbers.
using Form = std::uint16_t;

/// The game trees of all the states of some kinds of small board. States with the same form are
/// interchangeable in every sum of boards.
class Forms {
 public:
  enum class Keep : std::uint8_t {
    /// Conway's simplification of misère games: far fewer forms, which keep who wins.
    Outcomes,
    /// Only identical trees are merged, so the length of the game is kept too.
    Distances,
  };

  Forms(std::span<const Rules> kinds, Keep keep);
  Forms(const Rules& rules, Keep keep) : Forms(std::span(&rules, 1), keep) {}

  [[nodiscard]] Keep keep() const { return keep_; }
  [[nodiscard]] std::size_t size() const { return options_.size(); }
  /// For a board of the first kind.
  [[nodiscard]] Form of(CellSet board) const { return form_of_[board.bits()]; }
  /// By the marks of the board.
  [[nodiscard]] std::span<const Form> of_kind(std::size_t kind) const {
    return std::span(form_of_).subspan(starts_[kind], starts_[kind + 1] - starts_[kind]);
  }
  /// One kind after another.
  [[nodiscard]] std::span<const Form> of_all() const { return form_of_; }
  /// Sorted.
  [[nodiscard]] std::span<const Form> options(Form form) const { return options_[form]; }

 private:
  /// The form of a board with these options, which is made if it is new.
  Form form_with(std::vector<Form> options);
  [[nodiscard]] bool simplifies_to(const std::vector<Form>& options, Form simpler) const;

  Keep keep_;
  std::vector<Form> form_of_;
  std::vector<std::size_t> starts_{0};
  std::vector<std::vector<Form>> options_;
  std::vector<bool> lost_alone_;
};

}  // namespace notakto
