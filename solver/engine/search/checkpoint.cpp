#include "solver/engine/search/checkpoint.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>

#include "core/support/atomic_file.hpp"
#include "core/support/text.hpp"
#include "core/support/words.hpp"

namespace notakto::search {
namespace {

/// "NKTOPART", and a version that changes with the layout of records or of forms.
constexpr std::array<std::uint64_t, 2> kOpening{0x54524150'4F544B4E, 1};

void write_words(AtomicFile& file, std::span<const std::uint64_t> words) {
  file.write({reinterpret_cast<const char*>(words.data()), words.size_bytes()});
}

}  // namespace

Checkpoint::Checkpoint(const std::filesystem::path& folder, std::optional<double> seconds,
                       PartTable& table, const Resources& resources)
    : folder_(folder), path_(folder / "notakto-search.parts"), seconds_(seconds), table_(table) {
  std::error_code error;
  made_folder_ = std::filesystem::create_directories(folder, error);
  if (error) fail("cannot create the work folder {}: {}", folder.string(), error.message());
  // Before the work, this refuses a folder that takes no file, and clears up after a killed run.
  const AtomicFile trial(path_);
  if (std::filesystem::exists(path_, error)) {
    at_place("the checkpoint " + printable(path_.string()), [&] { load(); });
    resources.notice(say("resuming from the checkpoint in {}", printable(folder.string())));
  }
}

void Checkpoint::load() {
  const File file(path_, O_RDONLY);
  const std::uint64_t size = file.size();
  std::uint64_t offset = 0;
  const auto take = [&](std::uint64_t count) {
    if (count > (size - offset) / sizeof(std::uint64_t)) fail("it is cut short; remove it");
    Words words(count);
    if (!file.read_at(offset, std::as_writable_bytes(std::span(words)))) fail("it is cut short");
    offset += count * sizeof(std::uint64_t);
    return words;
  };
  if (!std::ranges::equal(take(kOpening.size()), kOpening))
    fail("it is damaged, or needs a newer notakto");
  for (std::size_t shard = 0; shard < PartTable::kShards; ++shard) {
    const Words heading = take(2);
    const Words records = take(heading[0]);
    if (checksum(records, shard) != heading[1] || !table_.restore(records))
      fail("it fails its checksum; remove it");
  }
}

// Unless told otherwise, it spends at most a twentieth of its time on saving, up to five minutes.
void Checkpoint::save_if_due() {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return;
  const double wait = seconds_.value_or(std::clamp(20 * saving_took_.count(), 10.0, 300.0));
  if (Clock::now() - saved_at_ >= std::chrono::duration<double>(wait)) save();
}

void Checkpoint::save() {
  const Clock::time_point began = Clock::now();
  AtomicFile file(path_);
  write_words(file, kOpening);
  for (std::size_t shard = 0; shard < PartTable::kShards; ++shard) {
    const Words records = table_.records(shard);
    write_words(file, Words{records.size(), checksum(records, shard)});
    write_words(file, records);
  }
  file.commit();
  saved_at_ = Clock::now();
  saving_took_ = saved_at_ - began;
}

void Checkpoint::remove() const {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
  if (made_folder_) std::filesystem::remove(folder_, ignored);
}

}  // namespace notakto::search
