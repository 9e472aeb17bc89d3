#pragma once

#include <cstdint>

#include "solver/tools/table_tools.hpp"

namespace notakto {

/// A search that is run with ever more room, until it succeeds or more room cannot help.
class DeepeningSearch {
 public:
  DeepeningSearch(std::uint64_t budget, const Resources& resources)
      : budget_(budget), resources_(resources) {}
  DeepeningSearch(const DeepeningSearch&) = delete;
  DeepeningSearch& operator=(const DeepeningSearch&) = delete;
  virtual ~DeepeningSearch() = default;

  /// Records in `result` how far it got.
  bool run(TableSearch& result) {
    for (;; ++result.least) {
      wants_room_ = false;
      const bool found = search(result.least);
      result.tables_tried = tried_;
      result.ran_out = !found && tried_ > budget_;
      if (found || result.ran_out || !wants_room_) return found;
    }
  }

 protected:
  virtual bool search(std::size_t room) = 0;

  /// False once the budget is spent.
  bool try_one_more() {
    if (++tried_ % 4096 == 0) resources_.progress("tables tried", tried_, 0);
    return tried_ <= budget_;
  }
  /// Called where the search was cut short, and so more room might succeed.
  void want_room() { wants_room_ = true; }

 private:
  std::uint64_t budget_;
  const Resources& resources_;
  std::uint64_t tried_ = 0;
  bool wants_room_ = false;
};

}  // namespace notakto
