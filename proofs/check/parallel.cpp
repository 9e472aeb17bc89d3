#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>

#include "check.hpp"

namespace check {

void for_each_index(std::size_t count, std::string_view stage, const Progress& progress,
                    const std::function<void(std::size_t)>& work) {
  // Batches are taken in order and always finished, so the least failure is always met.
  const std::size_t batch = 1 + (count / 1024);
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> least_failure = count;
  std::exception_ptr error;
  std::mutex error_lock;
  const auto take_batches = [&](bool reports) {
    for (std::size_t first = next.fetch_add(batch); first < least_failure;
         first = next.fetch_add(batch)) {
      try {
        if (reports) progress(stage, static_cast<double>(first) / static_cast<double>(count));
        for (std::size_t i = first; i < std::min(count, first + batch); ++i) work(i);
      } catch (...) {
        const std::scoped_lock lock(error_lock);
        if (first < least_failure) error = std::current_exception();
        least_failure = std::min<std::size_t>(least_failure, first);
      }
    }
  };
  {
    std::vector<std::jthread> others;
    const std::size_t threads =
        std::min<std::size_t>(std::thread::hardware_concurrency(), count / 256);
    while (others.size() + 1 < threads) others.emplace_back(take_batches, false);
    take_batches(true);
  }
  if (error) std::rethrow_exception(error);
}

}  // namespace check
