#include "solver/evaluate/parts.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <atomic>
#include <exception>
#include <mutex>

namespace notakto {

void Parts::for_each(const std::function<void(const Part&)>& work) const {
  // Parts are handed out in order, so that little is done after one that fails.
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> end = count();
  std::mutex mutex;
  std::exception_ptr failure;
  const auto take_parts = [&](std::size_t /*thread*/) {
    for (std::size_t number = next++; number < end; number = next++) {
      Part part = (*this)[number];
      part.is_abandoned = [&end, number] { return number > end; };
      try {
        work(part);
      } catch (...) {
        const std::scoped_lock lock(mutex);
        if (number > end) return;
        end = number;
        failure = std::current_exception();
      }
    }
  };
  if (count() <= 1 || is_sequential) {
    take_parts(0);
  } else {
    // A cancellation from outside would make TBB skip the loop without a word, and a task from
    // outside might want a lock that the caller holds.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    const std::size_t threads = tbb::this_task_arena::max_concurrency();
    tbb::this_task_arena::isolate([&] {
      tbb::parallel_for(std::size_t{0}, std::min(threads, count()), take_parts, context);
    });
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace notakto
