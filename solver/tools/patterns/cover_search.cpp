#include <algorithm>

#include "core/support/random.hpp"
#include "solver/tools/patterns/cover.hpp"

namespace notakto {
namespace {

/// Numbers below a bound, in no order, which come and go in constant time.
class NumberPool {
 public:
  explicit NumberPool(std::size_t bound) : places_(bound) {}

  [[nodiscard]] const std::vector<std::uint32_t>& items() const { return items_; }
  std::uint32_t draw(Random& random) const {
    return items_[((random.next() >> 32U) * items_.size()) >> 32U];
  }
  void set(std::uint32_t item, bool is_in) {
    if (is_in) {
      places_[item] = items_.size();
      items_.push_back(item);
    } else {
      places_[items_.back()] = places_[item];
      items_[places_[item]] = items_.back();
      items_.pop_back();
    }
  }

 private:
  std::vector<std::uint32_t> items_;
  std::vector<std::uint32_t> places_;
};

class CoverSearch {
 public:
  CoverSearch(const CoverGraph& graph, const Cover& start, std::uint64_t seed)
      : graph_(graph),
        covers_(graph.options.inverse(graph.replies.size())),
        sources_(graph.replies.inverse(graph.options.size())),
        turns_(graph.options.size()),
        pictures_(graph.replies.size()),
        chosen_(pictures_.size()),
        lacking_(turns_.size()),
        random_(seed) {
    for (const std::uint32_t root : graph.roots) {
      if (turns_[root].needers++ == 0) lacking_.set(root, true);
    }
    for (std::uint32_t turn = 0; turn < turns_.size(); ++turn) credit(turn, turns_[turn].weight);
    for (const std::uint32_t picture : start) flip(picture);
  }

  /// `best` is a cover, and stays one.
  void step(Cover& best) {
    ++now_;
    while (lacking_.items().empty() && !chosen_.items().empty()) {
      if (chosen_.items().size() < best.size()) best = chosen_.items();
      flip(least_missed(kNone));
    }
    if (lacking_.items().empty()) return;
    std::uint32_t added = kNone;
    for (const std::uint32_t picture : graph_.options[lacking_.draw(random_)]) {
      if (added == kNone || is_better(picture, added)) added = picture;
    }
    flip(added);
    while (chosen_.items().size() >= best.size()) flip(least_missed(added));
    for (const std::uint32_t turn : lacking_.items()) {
      ++turns_[turn].weight;
      credit(turn, 1);
    }
  }

 private:
  static constexpr std::uint32_t kNone = ~0U;

  struct TurnState {
    std::uint32_t needers = 0;
    std::uint32_t coverers = 0;
    std::int64_t weight = 1;

    [[nodiscard]] bool lacks_cover() const { return needers != 0 && coverers == 0; }
  };

  struct PictureState {
    /// By how much taking it in or out would lessen the weight that lacks cover.
    std::int64_t gain = 0;
    std::uint32_t flipped_at = 0;
    bool is_chosen = false;
  };

  [[nodiscard]] bool is_better(std::uint32_t one, std::uint32_t other) const {
    const auto rank = [&](const PictureState& picture) {
      constexpr std::uint32_t kRest = 3;
      const std::uint32_t age = now_ - picture.flipped_at;
      return std::tuple(age > kRest, picture.gain, age);
    };
    return rank(pictures_[one]) > rank(pictures_[other]);
  }

  /// The best of a sample, which is quicker than the best of all, and no worse.
  std::uint32_t least_missed(std::uint32_t spared) {
    constexpr std::size_t kSample = 50;
    std::uint32_t best = chosen_.draw(random_);
    for (std::size_t i = std::min(kSample, chosen_.items().size()); i > 0; --i) {
      const std::uint32_t picture = chosen_.draw(random_);
      if (best == spared || (picture != spared && is_better(picture, best))) best = picture;
    }
    return best;
  }

  /// Adds the turn's part, at this weight, to the gain of each picture that could change its lot.
  void credit(std::uint32_t turn, std::int64_t weight) {
    const TurnState& state = turns_[turn];
    const auto add = [&](std::span<const std::uint32_t> pictures, bool are_chosen,
                         std::int64_t gain) {
      for (const std::uint32_t picture : pictures)
        pictures_[picture].gain += pictures_[picture].is_chosen == are_chosen ? gain : 0;
    };
    if (state.needers != 0 && state.coverers <= 1)
      add(graph_.options[turn], state.coverers == 1, state.coverers == 1 ? -weight : weight);
    if (state.coverers == 0 && state.needers <= 1)
      add(sources_[turn], state.needers == 1, state.needers == 1 ? weight : -weight);
  }

  void flip(std::uint32_t picture) {
    const std::array neighbours{covers_[picture], graph_.replies[picture]};
    for (const auto turns : neighbours) {
      for (const std::uint32_t turn : turns) credit(turn, -turns_[turn].weight);
    }
    const bool is_chosen = !pictures_[picture].is_chosen;
    pictures_[picture].is_chosen = is_chosen;
    pictures_[picture].flipped_at = now_;
    chosen_.set(picture, is_chosen);
    for (const bool are_replies : {false, true}) {
      for (const std::uint32_t turn : neighbours[are_replies ? 1 : 0]) {
        TurnState& state = turns_[turn];
        const bool lacked_cover = state.lacks_cover();
        std::uint32_t& count = are_replies ? state.needers : state.coverers;
        count = is_chosen ? count + 1 : count - 1;
        if (state.lacks_cover() != lacked_cover) lacking_.set(turn, !lacked_cover);
        credit(turn, state.weight);
      }
    }
  }

  const CoverGraph& graph_;
  NumberLists covers_;
  NumberLists sources_;
  std::vector<TurnState> turns_;
  std::vector<PictureState> pictures_;
  NumberPool chosen_;
  NumberPool lacking_;
  Random random_;
  std::uint32_t now_ = 0;
};

}  // namespace

Cover improve_cover(const CoverGraph& graph, Cover cover, std::uint64_t steps, std::uint64_t seed,
                    const Resources& resources) {
  constexpr std::uint64_t kReportEvery = 4096;
  CoverSearch search(graph, cover, seed);
  for (std::uint64_t step = 0; step < steps && cover.size() > 1; ++step) {
    if (step % kReportEvery == 0) {
      if (resources.is_cancelled()) break;
      resources.progress("fewest pictures so far", cover.size(), 0);
    }
    search.step(cover);
  }
  return cover;
}

}  // namespace notakto
