#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>

namespace notakto {

/// How long to wait for a bot. A hang rules a proof out, so after one the wait is only as long as
/// finding faults needs. Any thread may use it.
class Patience {
 public:
  using Seconds = std::chrono::duration<double>;

  explicit Patience(double timeout) : timeout_(timeout) {}

  [[nodiscard]] Seconds now() const {
    return Seconds(hangs_ == 0 ? timeout_ : std::min(timeout_, 0.25 + (4 * longest_wait_)));
  }
  void note_wait(Seconds wait) {
    if (wait.count() > longest_wait_) longest_wait_ = wait.count();
  }
  /// False once it has hung too often to go on.
  bool note_hang() {
    constexpr int kMostHangs = 100;
    return ++hangs_ < kMostHangs;
  }
  void renew() { hangs_ = 0; }

 private:
  double timeout_;
  std::atomic<int> hangs_ = 0;
  std::atomic<double> longest_wait_ = 0;
};

}  // namespace notakto
