// Confirms a saved solution, position by position; docs/file-formats.md has the layout.
//
// Every stored bit must say "live, and no move leads to a lost position", where a child is looked
// up through a permutation that provably keeps the lines. By induction from the fullest positions,
// every bit is then true.
#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "check.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace check {
namespace {

using Words = std::span<const std::uint64_t>;
using Permutation = std::array<std::uint8_t, 64>;

constexpr std::size_t kBlockWords = 64;
constexpr std::size_t kChunkWords = 512;

std::uint64_t hash(Words words, std::uint64_t seed = 0) {
  return XXH3_64bits_withSeed(words.data(), words.size_bytes(), seed);
}

Words take(Words& rest, std::uint64_t count) {
  if (count > rest.size()) throw Unreadable("the saved solution is cut short");
  const Words taken = rest.first(count);
  rest = rest.subspan(count);
  return taken;
}

std::uint64_t next(Words& rest) { return take(rest, 1)[0]; }

Board moved(const Permutation& permutation, Board board) {
  Board image = 0;
  for (; board != 0; board &= board - 1) image |= bit(permutation[std::countr_zero(board)]);
  return image;
}

/// Bit j of `pattern` marks the j-th cell of `part`.
Board spread(std::uint64_t pattern, Board part) {
  Board board = 0;
  for (; part != 0; part &= part - 1, pattern >>= 1U) board |= (pattern & 1U) * (part & -part);
  return board;
}

/// Every way to mark `part`, in rising order.
std::vector<Board> subsets(Board part) {
  std::vector<Board> all(bit(std::popcount(part)));
  for (std::size_t pattern = 0; pattern < all.size(); ++pattern)
    all[pattern] = spread(pattern, part);
  return all;
}

class SavedSolution {
 public:
  explicit SavedSolution(std::span<const std::byte> file) {
    Words rest(reinterpret_cast<const std::uint64_t*>(file.data()), file.size() / 8);
    const Words opening = Words(rest).first(std::min<std::size_t>(3, rest.size()));
    if (opening.size() < 3 || opening[1] != 1 || opening[2] < 4)
      throw Unreadable("it is no saved solution of version 1");
    const Words header = take(rest, opening[2]);
    if (hash(header.first(header.size() - 1)) != header.back())
      throw Invalid("the header fails its checksum");
    const std::uint64_t seed = read_header(header.subspan(3));
    data_ = take(rest, number_blocks() * kBlockWords);
    const Words sums = take(rest, (data_.size() + kChunkWords - 1) / kChunkWords);
    if (!rest.empty() || file.size() % 8 != 0) throw Unreadable("the saved solution is too long");
    for (std::size_t chunk = 0; chunk < sums.size(); ++chunk) {
      const Words tail = data_.subspan(chunk * kChunkWords);
      if (hash(tail.first(std::min(kChunkWords, tail.size())), seed + chunk) != sums[chunk]) {
        throw Invalid("chunk " + std::to_string(chunk) + " fails its checksum");
      }
    }
  }

  std::string confirm() {
    check_symmetries();
    std::uint64_t covered = 0;
    for (const auto& [outer, row] : rows_) {
      std::set<Board> images;
      for (const Permutation& symmetry : symmetries_) images.insert(moved(symmetry, outer));
      if (*images.begin() != outer) throw Invalid("a class is not listed by its least member");
      covered += images.size();
      check_row(outer, images.size());
    }
    if (covered != bit(std::popcount(outer_))) throw Invalid("some classes are missing");
    if (!std::ranges::equal(counts_, stated_counts_)) throw Invalid("the counts are wrong");
    const bool start_is_lost = is_set(block(0, 0), 0);
    return "The saved solution is right in all " + std::to_string(counts_[0]) +
           " live positions, of which " +
           std::to_string(std::reduce(counts_.begin() + 1, counts_.end())) + " are lost. The " +
           (start_is_lost ? "second" : "first") + " player wins.\nGame: " + rules_.describe() +
           ", from " + rules_.text({from_}) + ".";
  }

 private:
  /// Returns the seed of the chunks' checksums.
  std::uint64_t read_header(Words rest) {
    const std::uint64_t fingerprint = next(rest);
    for (const std::uint64_t letter : take(rest, next(rest)))
      rules_.name += static_cast<char>(letter);
    if (next(rest) == 0) rules_.name = "custom";
    rules_.cells = next(rest);
    if (rules_.cells == 0 || rules_.cells > 64) throw Unreadable("a board has from 1 to 64 cells");
    const Words lines = take(rest, next(rest));
    rules_.lines.assign(lines.begin(), lines.end());
    rules_.require_honest_name();
    std::vector<std::uint64_t> hashed{rules_.cells};
    hashed.insert(hashed.end(), lines.begin(), lines.end());
    if (hash(hashed) != fingerprint) throw Invalid("the rules do not match their fingerprint");

    const Words split = rest;
    for (Board* part : {&from_, &inner_, &middle_, &outer_}) *part = next(rest);
    const std::uint64_t order = next(rest);
    if (std::popcount(inner_) > 12 || std::popcount(middle_) > 13 || std::popcount(outer_) > 32 ||
        order == 0 || order > 2048) {
      throw Unreadable("the split of the cells is out of range");
    }
    for (std::uint64_t i = 0; i < order; ++i) {
      std::copy_n(reinterpret_cast<const std::uint8_t*>(take(rest, 8).data()), 64,
                  symmetries_.emplace_back().begin());
    }
    hashed.assign(1, fingerprint);
    hashed.insert(hashed.end(), split.begin(), rest.begin());
    for (int marks = 0; marks <= std::popcount(outer_); ++marks) {
      const Words layer = take(rest, next(rest));
      class_counts_.push_back(layer.size());
      for (std::size_t row = 0; row < layer.size(); ++row) {
        const Board outer = spread(layer[row], outer_);
        if (layer[row] >= bit(std::popcount(outer_)) || std::popcount(outer) != marks ||
            !rows_.emplace(outer, row).second) {
          throw Invalid("the list of classes is malformed");
        }
      }
    }
    stated_counts_ = take(rest, counts_.size());
    return hash(hashed);
  }

  std::uint64_t number_blocks() {
    column_counts_.resize(std::popcount(middle_) + 1);
    for (const Board middle : subsets(middle_))
      columns_[middle] = column_counts_[std::popcount(middle)]++;
    std::uint64_t blocks = 0;
    for (std::size_t a = class_counts_.size(); a-- > 0;) {
      for (std::size_t b = column_counts_.size(); b-- > 0;) {
        slab_starts_[{a, b}] = blocks;
        blocks += class_counts_[a] * column_counts_[b];
      }
    }
    return blocks;
  }

  /// The parts must hold exactly the cells that can be played. The permutations must keep the parts
  /// and the lines, and be a group on the outer cells, or the classes would not add up.
  void check_symmetries() {
    Board open = 0;
    for (std::size_t cell = 0; cell < rules_.cells; ++cell)
      open |= rules_.is_dead(from_ | bit(cell)) ? 0 : bit(cell) & ~from_;
    if (rules_.is_dead(from_) || (from_ & ~rules_.full()) != 0 ||
        (inner_ | middle_ | outer_) != open || (inner_ & middle_) != 0 ||
        ((inner_ | middle_) & outer_) != 0) {
      throw Invalid("the parts are not the playable cells of a live start");
    }
    std::set<Board> lines;
    for (const Board line : rules_.lines) {
      if ((line & ~from_ & ~open) == 0) lines.insert(line & ~from_);
    }
    const auto action = [&](const Permutation& first, const Permutation& second) {
      std::string images;
      for (Board rest = outer_; rest != 0; rest &= rest - 1)
        images += static_cast<char>(second[first[std::countr_zero(rest)]]);
      return images;
    };
    Permutation identity{};
    std::iota(identity.begin(), identity.end(), 0);
    std::set<std::string> actions;
    inner_boards_ = subsets(inner_);
    for (const Permutation& symmetry : symmetries_) {
      const auto keeps = [&](Board part) { return moved(symmetry, part) == part; };
      if (std::ranges::max(symmetry) >= 64 || !keeps(inner_) || !keeps(middle_) || !keeps(outer_) ||
          !std::ranges::all_of(lines,
                               [&](Board line) { return lines.contains(moved(symmetry, line)); })) {
        throw Invalid("a listed symmetry is not one");
      }
      actions.insert(action(symmetry, identity));
      auto& bits = moved_bits_.emplace_back();
      for (const Board inner : inner_boards_) {
        bits.push_back(std::ranges::lower_bound(inner_boards_, moved(symmetry, inner)) -
                       inner_boards_.begin());
      }
    }
    for (const Permutation& first : symmetries_) {
      for (const Permutation& second : symmetries_) {
        if (!actions.contains(action(first, second)))
          throw Invalid("the symmetries are not a group");
      }
    }
    if (symmetries_[0] != identity) throw Invalid("the first symmetry is not the identity");
  }

  [[nodiscard]] Words block(Board outer, Board middle) const {
    const auto row = rows_.find(outer);
    if (row == rows_.end()) throw Invalid("some classes are missing");
    const std::uint64_t number = slab_starts_.at({std::popcount(outer), std::popcount(middle)}) +
                                 (row->second * column_counts_[std::popcount(middle)]) +
                                 columns_.at(middle);
    return data_.subspan(number * kBlockWords, kBlockWords);
  }

  static bool is_set(Words block, std::size_t index) {
    return (block[index / 64] & bit(index % 64)) != 0;
  }

  void check_row(Board outer, std::uint64_t class_size) {
    std::vector<std::pair<Board, std::size_t>>
        outer_children;  // the stored image, and its symmetry
    for (Board rest = outer_ & ~outer; rest != 0; rest &= rest - 1) {
      std::pair<Board, std::size_t> least{outer | (rest & -rest), 0};
      for (std::size_t i = 0; i < symmetries_.size(); ++i) {
        least = std::min(least, {moved(symmetries_[i], outer | (rest & -rest)), i});
      }
      outer_children.push_back(least);
    }
    for (const auto& [middle, column] : columns_) {
      std::vector<std::pair<Words, std::size_t>> children;
      children.reserve(64);
      for (const auto& [image, i] : outer_children)
        children.emplace_back(block(image, moved(symmetries_[i], middle)), i);
      for (Board rest = middle_ & ~middle; rest != 0; rest &= rest - 1)
        children.emplace_back(block(outer, middle | (rest & -rest)), 0);
      check_block(block(outer, middle), from_ | outer | middle, children, class_size);
    }
  }

  void check_block(Words own, Board marks,
                   const std::vector<std::pair<Words, std::size_t>>& children,
                   std::uint64_t class_size) {
    Rules near;  // only the lines that this block can complete
    std::ranges::copy_if(rules_.lines, std::back_inserter(near.lines),
                         [&](Board line) { return (line & ~marks & ~inner_) == 0; });
    for (std::size_t index = 0; index < inner_boards_.size(); ++index) {
      const Board board = marks | inner_boards_[index];
      const bool live = !near.is_dead(board);
      bool has_lost_child = false;
      for (std::size_t move = 1; move < inner_boards_.size(); move *= 2) {
        has_lost_child |= is_set(own, index | move) && (index & move) == 0;
      }
      for (auto child = children.begin(); !has_lost_child && child != children.end(); ++child) {
        has_lost_child = is_set(child->first, moved_bits_[child->second][index]);
      }
      if (is_set(own, index) != (live && !has_lost_child))
        throw Invalid("the value of " + rules_.text({board}) + " is wrong");
      counts_[0] += live ? class_size : 0;
      if (is_set(own, index)) counts_[1 + std::popcount(board)] += class_size;
    }
  }

  Rules rules_;
  Board from_ = 0;
  Board inner_ = 0;
  Board middle_ = 0;
  Board outer_ = 0;
  std::vector<Permutation> symmetries_;
  std::vector<Board> inner_boards_;
  std::vector<std::vector<std::uint16_t>> moved_bits_;
  std::map<Board, std::size_t> rows_;
  std::map<Board, std::size_t> columns_;
  std::vector<std::size_t> class_counts_;
  std::vector<std::size_t> column_counts_;
  std::map<std::pair<std::size_t, std::size_t>, std::uint64_t> slab_starts_;
  Words data_;
  /// The live positions, then the lost ones with 0 to 64 marks.
  std::array<std::uint64_t, 66> counts_{};
  Words stated_counts_;
};

}  // namespace

std::string confirm_solution(std::span<const std::byte> file) {
  return SavedSolution(file).confirm();
}

}  // namespace check
