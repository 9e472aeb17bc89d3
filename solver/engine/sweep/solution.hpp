#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "core/support/atomic_file.hpp"
#include "solver/engine/sweep/sweep.hpp"

namespace notakto {

/// The value of every position of one board that extends some start, up to symmetry: computed into
/// memory, or mapped from a saved file (docs/internals/formats.md). Any thread may probe it.
class Solution {
 public:
  static double bytes_to_compute(const Split& split);
  static std::shared_ptr<const Solution> compute(const Rules& rules, const Split& split,
                                                 SweepOptions options, const Resources& resources);
  /// Checks the header now, and each chunk when a probe first needs it.
  static std::shared_ptr<const Solution> open(const std::filesystem::path& path);

  explicit Solution(Rules rules) : rules_(std::move(rules)) {}

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] CellSet from() const { return layout_->split().from; }
  [[nodiscard]] const PositionCounts& counts() const { return counts_; }
  /// Refuses another game, or a position that does not extend the start.
  void require_covers(const Rules& rules, CellSet board) const;

  /// `board` must be live.
  [[nodiscard]] bool is_lost(CellSet board) const;
  [[nodiscard]] CellSet winning_moves(CellSet board) const;

  [[nodiscard]] const Layout& layout() const { return *layout_; }
  /// The lost positions of one of the layout's blocks. Those of a file are checked first.
  [[nodiscard]] const Block& block(std::uint64_t number) const {
    if (!checksums_.empty()) check_chunk_of(number);
    return blocks_[number];
  }

 private:
  class MemorySink;

  void read_layout(WordReader& header, std::uint64_t header_words);
  void check_chunk_of(std::uint64_t block) const;

  Rules rules_;
  std::string name_ = "the solution";
  std::unique_ptr<Layout> layout_;
  PositionCounts counts_;
  Mapping storage_;
  std::span<const Block> blocks_;
  std::span<const std::uint64_t> checksums_;  // empty in memory
  std::uint64_t checksum_seed_ = 0;
  Mapping checked_;
};

/// Writes a saved solution while the sweep runs, so that it never has to fit in memory.
class SolutionWriter : public SolutionSink {
 public:
  SolutionWriter(const Rules& rules, const std::filesystem::path& path);

  void open(const Layout& layout) override;
  void put(const Slab& slab, std::size_t first_row, std::span<const Block> rows) override;
  void commit(const PositionCounts& counts);

 private:
  void write_chunks(std::size_t blocks);

  const Rules& rules_;
  AtomicFile out_;
  Words header_;
  std::size_t counts_at_ = 0;
  std::uint64_t checksum_seed_ = 0;
  std::uint64_t total_blocks_ = 0;
  std::uint64_t written_blocks_ = 0;
  std::vector<Block> pending_;
};

}  // namespace notakto
