#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "core/support/file.hpp"
#include "core/support/words.hpp"

namespace notakto {

struct StoredChunk {
  std::uint64_t chunk;
  std::uint64_t slot;
  std::uint64_t checksum;
};

/// All that the sweep needs to carry on from the first step of a slab.
struct Checkpoint {
  std::uint64_t step = 0;
  /// The split and the frame size. A later version may prefer others, and still resumes with these.
  Words plan;
  Words tally;
  std::vector<StoredChunk> chunks;
};

/// One rank's files in the folder where a sweep spills, locked for as long as this lives.
/// docs/internals/formats.md describes them.
class WorkFolder {
 public:
  /// Refuses a folder that is in use, or that holds the work of another `job`.
  WorkFolder(std::filesystem::path folder, std::uint64_t job, int rank);
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;
  /// Leaves the files only if they hold a checkpoint.
  ~WorkFolder();

  [[nodiscard]] std::string name() const { return folder_.string(); }
  /// The bytes that this rank can spill, if `sharers` ranks use the same disk.
  [[nodiscard]] double room(int sharers) const;

  /// Returns the checksum. `frame` is a whole number of pages, as are all the others.
  std::uint64_t write(std::uint64_t chunk, std::uint64_t slot, std::span<const std::byte> frame);
  void read(const StoredChunk& stored, std::span<std::byte> frame) const;

  /// The steps that have a checkpoint, in rising order.
  [[nodiscard]] std::vector<std::uint64_t> checkpoint_steps() const;
  [[nodiscard]] Checkpoint load(std::uint64_t step) const;
  void save(const Checkpoint& checkpoint) const;
  /// No checkpoint has step 0, so that drops them all.
  void drop_checkpoints_except(std::uint64_t step) const;

  [[noreturn]] void report_damage(std::string_view what) const;

 private:
  [[nodiscard]] std::filesystem::path file(std::string_view suffix) const;
  [[nodiscard]] std::filesystem::path checkpoint_file(std::uint64_t step) const;
  [[nodiscard]] File claim() const;
  void remove_files(std::string_view name_start) const;

  std::filesystem::path folder_;
  bool made_folder_;
  std::uint64_t job_;
  std::string prefix_;
  File lock_;
  File chunks_;
};

}  // namespace notakto
