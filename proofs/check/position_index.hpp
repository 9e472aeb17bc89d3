#pragma once

#include <optional>

#include "check.hpp"

namespace check {

/// Numbers the keys 0, 1, 2, ... as they arrive. A key is so many boards and a tag, and is compared
/// whole. It is a hash table in two flat arrays: a standard one takes four times the memory.
class PositionIndex {
 public:
  explicit PositionIndex(std::size_t boards = 1) : width_(boards + 1) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Boards boards(std::size_t number) const {
    return Boards(keys_).subspan((number * width_) + 1, width_ - 1);
  }
  [[nodiscard]] std::uint64_t tag(std::size_t number) const { return keys_[number * width_]; }

  [[nodiscard]] std::optional<std::size_t> find(Boards key, std::uint64_t key_tag = 0) const {
    const std::uint32_t number = slots_[slot_for(key, key_tag)];
    return number == kFree ? std::nullopt : std::optional<std::size_t>(number);
  }

  /// False if the key is there already.
  bool add(Boards key, std::uint64_t key_tag = 0) {
    std::uint32_t& slot = slots_[slot_for(key, key_tag)];
    if (slot != kFree) return false;
    if (size_ == kFree) throw Unreadable("it has too many positions");
    slot = size_++;
    keys_.push_back(key_tag);
    keys_.insert(keys_.end(), key.begin(), key.end());
    if (2 * size_ > slots_.size()) {
      slots_.assign(2 * slots_.size(), kFree);
      for (std::size_t i = 0; i < size_; ++i) slots_[slot_for(boards(i), tag(i))] = i;
    }
    return true;
  }

 private:
  static constexpr std::uint32_t kFree = ~std::uint32_t{0};
  /// Keys that differ only in their first six cells get slots side by side. Files list such keys
  /// together, so most lookups find their slot in the cache.
  static constexpr std::size_t kNear = 64;

  /// The slot that holds the key, or the free one that would.
  [[nodiscard]] std::size_t slot_for(Boards key, std::uint64_t key_tag) const {
    const auto mixed = [](std::uint64_t x) { return (x ^ (x >> 32U)) * 0x9E3779B97F4A7C15U; };
    std::uint64_t hash = mixed(mixed(key_tag) + (key.front() / kNear));
    for (const Board board : key.subspan(1)) hash = mixed(hash + board);
    for (hash = (mixed(hash) >> 31U) + (key.front() % kNear);; hash += kNear + 1) {
      const std::size_t slot = hash & (slots_.size() - 1);
      const std::uint32_t number = slots_[slot];
      if (number == kFree) return slot;
      std::uint64_t difference = tag(number) ^ key_tag;
      for (std::size_t i = 0; i < key.size(); ++i) difference |= boards(number)[i] ^ key[i];
      if (difference == 0) return slot;
    }
  }

  std::size_t width_;
  std::size_t size_ = 0;
  std::vector<std::uint64_t> keys_;
  std::vector<std::uint32_t> slots_ = std::vector(16, kFree);
};

}  // namespace check
