#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/game/game.hpp"
#include "core/support/key_set.hpp"
#include "core/support/resources.hpp"
#include "solver/engine/sums/forms.hpp"

namespace notakto {

/// Several boards, as the sorted forms of those that are not dead.
class Sum {
 public:
  static constexpr std::size_t kMaxTerms = 32;

  Sum() = default;

  [[nodiscard]] std::span<const Form> terms() const { return std::span(terms_).first(size_); }
  [[nodiscard]] Sum with(Form form) const;
  [[nodiscard]] Sum with(const Sum& other) const;
  [[nodiscard]] Sum without_term(std::size_t index) const;
  auto operator<=>(const Sum&) const = default;

 private:
  std::size_t size_ = 0;
  std::array<Form, kMaxTerms> terms_{};
};

/// Minimax over sums, with a memo. Not for use by two threads at once.
class SumSolver {
 public:
  SumSolver(Forms forms, std::size_t most_terms, Resources resources);
  SumSolver(const Rules& rules, Forms::Keep keep, std::size_t most_terms, Resources resources)
      : SumSolver(Forms(rules, keep), most_terms, std::move(resources)) {}

  [[nodiscard]] const Forms& forms() const { return forms_; }
  [[nodiscard]] std::size_t sums_solved() const { return values_.size(); }

  /// The empty sum is won: the other player has just killed the last board.
  bool is_lost(const Sum& sum) { return value(sum) % 2 == 1; }
  /// Moves to the end, when the winner hurries and the loser delays. Needs `Keep::Distances`.
  int distance(const Sum& sum) { return value(sum); }

  /// No more sums than this can follow from `sum`.
  [[nodiscard]] double sums_below(const Sum& sum) const;
  /// Refuses a sum whose search clearly cannot fit in memory, and announces one that is long.
  void prepare_for(const Sum& sum) const;

 private:
  /// Odd if lost. It is the distance only if the forms keep distances.
  int value(const Sum& sum);

  Forms forms_;
  bool keeps_distances_;
  unsigned bits_per_term_;
  std::size_t key_words_;
  Resources resources_;
  KeySet solved_;
  std::vector<std::uint16_t> values_;
};

}  // namespace notakto
