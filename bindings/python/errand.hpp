#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>

#include "notakto/notakto.hpp"

namespace notakto::python {

/// Long work on a thread of its own, which the caller's thread waits on without the GIL. Only that
/// thread runs Python: it is the one that Ctrl-C reaches, and a policy may rely on its settings,
/// such as a device or `no_grad`.
class Errand {
 public:
  /// Called with the GIL. Raises what Python raised meanwhile, or else what `work` threw.
  void run(const std::function<void()>& work);
  /// For the work: has the waiting thread run `call` with the GIL. Throws if Python has raised.
  void call_python(const std::function<void()>& call);
  [[nodiscard]] bool has_raised() const { return has_raised_; }
  [[nodiscard]] Control control() const {
    return {.is_cancelled = [this] { return has_raised_.load(); }};
  }

 private:
  void serve();
  void attend(const std::function<void()>* call);

  std::mutex one_call_;
  std::mutex mutex_;
  std::condition_variable changed_;
  const std::function<void()>* call_ = nullptr;
  bool is_done_ = false;
  std::atomic<bool> has_raised_ = false;
  std::exception_ptr raised_;
};

}  // namespace notakto::python
