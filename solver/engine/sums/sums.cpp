#include "solver/engine/sums/sums.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <set>

#include "core/support/fail.hpp"
#include "core/support/text.hpp"

namespace notakto {

Sum Sum::with(Form form) const {
  if (form == 0) return *this;
  if (size_ == kMaxTerms) fail("a sum has at most {} boards", kMaxTerms);
  Sum result = *this;
  std::size_t place = result.size_++;
  for (; place > 0 && terms_[place - 1] > form; --place) result.terms_[place] = terms_[place - 1];
  result.terms_[place] = form;
  return result;
}

Sum Sum::with(const Sum& other) const {
  Sum result = *this;
  for (const Form form : other.terms()) result = result.with(form);
  return result;
}

Sum Sum::without_term(std::size_t index) const {
  Sum result = *this;
  for (; index + 1 < size_; ++index) result.terms_[index] = terms_[index + 1];
  result.terms_[--result.size_] = 0;
  return result;
}

SumSolver::SumSolver(Forms forms, std::size_t most_terms, Resources resources)
    : forms_(std::move(forms)),
      keeps_distances_(forms_.keep() == Forms::Keep::Distances),
      bits_per_term_(std::bit_width(forms_.size() - 1)),
      key_words_(words_for_bits(std::max<std::size_t>(1, bits_per_term_ * most_terms))),
      resources_(std::move(resources)),
      solved_(key_words_) {}

int SumSolver::value(const Sum& sum) {
  const std::span<const Form> terms = sum.terms();
  if (terms.empty()) return 0;
  std::array<std::uint64_t, Sum::kMaxTerms * sizeof(Form) / sizeof(std::uint64_t)> words{};
  KeyWriter writer(words);
  for (const Form form : terms) writer.put(form, bits_per_term_);
  const Key key = Key(words).first(key_words_);
  if (const auto known = solved_.find(key)) return values_[*known];

  constexpr int kNoWin = std::numeric_limits<int>::max();
  int quickest_win = kNoWin;
  int slowest_loss = 0;
  const auto undecided = [&] { return keeps_distances_ || quickest_win == kNoWin; };
  for (std::size_t i = terms.size(); i-- > 0 && undecided();) {
    if (i > 0 && terms[i] == terms[i - 1]) continue;
    const Sum rest = sum.without_term(i);
    for (const Form option : forms_.options(terms[i])) {
      const int after = value(rest.with(option));
      if (after % 2 == 1) {
        quickest_win = std::min(quickest_win, after + 1);
      } else {
        slowest_loss = std::max(slowest_loss, after + 1);
      }
      if (!undecided()) break;
    }
  }
  if (constexpr std::size_t kEvery = 4096; (values_.size() + 1) % kEvery == 0) {
    resources_.require(solved_.bytes_for(static_cast<double>(values_.size())),
                       "so far, the search over sums of boards");
    resources_.progress("searching", values_.size(), 0);
  }
  solved_.insert(key);
  return values_.emplace_back(quickest_win == kNoWin ? slowest_loss : quickest_win);
}

double SumSolver::sums_below(const Sum& sum) const {
  std::set<Form> all;
  double as_sequences = 1;
  for (const Form term : sum.terms()) {
    std::set<Form> below{term};
    for (auto form = below.rbegin(); form != below.rend(); ++form) {
      const auto options = forms_.options(*form);
      below.insert(options.begin(), options.end());
    }
    as_sequences *= static_cast<double>(below.size());
    all.merge(below);
  }
  double as_multisets = 1;
  for (std::size_t i = 1; i <= sum.terms().size(); ++i) {
    as_multisets *= static_cast<double>(all.size() + i - 1) / static_cast<double>(i);
  }
  return std::min(as_sequences, as_multisets);
}

void SumSolver::prepare_for(const Sum& sum) const {
  constexpr double kSecondsForATerm = 1e-6;
  const double sums = sums_below(sum);
  const std::string subject = fmt::format("a sum of {} boards", sum.terms().size());
  // Stopping at the first winning move skips most of them.
  resources_.require(solved_.bytes_for(sums / (keeps_distances_ ? 1 : 16)), subject);
  const double seconds = sums * static_cast<double>(sum.terms().size()) * kSecondsForATerm;
  if (seconds > kLongJobSeconds / 2)
    resources_.notice(say("solving {} takes {}", subject, rough_duration_text(seconds)));
}

}  // namespace notakto
