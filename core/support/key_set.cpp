#include "core/support/key_set.hpp"

#include <limits>

#include "core/support/fail.hpp"
#include "core/support/random.hpp"

namespace notakto {

KeySet::KeySet(std::size_t words_per_key) : width_(words_per_key), slots_(64) {}

std::size_t KeySet::slot_for(Key key) const {
  std::uint64_t hash = 0;
  for (const std::uint64_t word : key) hash = scramble(hash + word + 1);
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t slot = hash & mask;; slot = (slot + 1) & mask) {
    if (slots_[slot] == 0) return slot;
    const Key held = (*this)[slots_[slot] - 1];
    std::uint64_t difference = 0;
    for (std::size_t i = 0; i < width_; ++i) difference |= held[i] ^ key[i];
    if (difference == 0) return slot;
  }
}

std::optional<std::uint32_t> KeySet::find(Key key) const {
  const std::uint32_t held = slots_[slot_for(key)];
  return held == 0 ? std::nullopt : std::optional(held - 1);
}

KeySet::Insertion KeySet::insert(Key key) {
  const std::size_t slot = slot_for(key);
  if (slots_[slot] != 0) return {.id = slots_[slot] - 1, .is_new = false};
  if (size_ + 1 == std::numeric_limits<std::uint32_t>::max()) {
    fail("the job has more than {} states, which is the limit", size_);
  }
  const auto id = static_cast<std::uint32_t>(size_++);
  keys_.insert(keys_.end(), key.begin(), key.end());
  slots_[slot] = id + 1;
  if (2 * size_ > slots_.size()) grow();
  return {.id = id, .is_new = true};
}

void KeySet::grow() {
  const std::size_t count = 2 * slots_.size();
  slots_ = std::vector<std::uint32_t>();  // freed first, so that old and new never coexist
  slots_.resize(count);
  for (std::uint32_t id = 0; id < size_; ++id) slots_[slot_for((*this)[id])] = id + 1;
}

}  // namespace notakto
