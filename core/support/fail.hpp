#pragma once

#include <cerrno>
#include <string_view>
#include <system_error>
#include <utility>

#include "core/support/message.hpp"

namespace notakto {

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(say(message, std::forward<Args>(args)...));
}

/// Reports `errno`: "cannot write out.json: No space left on device".
[[noreturn]] inline void fail_system(std::string_view action, std::string_view subject) {
  const int code = errno;
  fail("cannot {} {}: {}", action, subject, std::generic_category().message(code));
}

/// Runs `work`, and puts `place` in front of any error that it raises. It may be a `Setting`.
template <typename Place, typename Work>
auto at_place(const Place& place, Work&& work) {
  try {
    return std::forward<Work>(work)();
  } catch (const Error& error) {
    fail("{}: {}", place, error.message());
  }
}

}  // namespace notakto
