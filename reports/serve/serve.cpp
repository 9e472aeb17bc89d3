#include "reports/serve/serve.hpp"

#include <spawn.h>
#include <unistd.h>

#include <array>
#include <map>
#include <mutex>

#include "core/support/fail.hpp"
#include "core/support/system_calls.hpp"
#include "core/support/text.hpp"
#include "reports/render/page_data.hpp"
#include "solver/api/referee.hpp"

namespace notakto {
namespace {

/// A running notakto-http. It ends when its input does, and so with us, however we end.
class HttpProgram {
 public:
  HttpProgram(const std::filesystem::path& program, std::uint64_t port)
      : HttpProgram(program.string(), std::to_string(port), system_calls().open_pipe(),
                    system_calls().open_pipe()) {}

  void send(const std::string& message) const {
    input_.append(std::as_bytes(std::span(message.c_str(), message.size() + 1)));
  }

  /// Nothing once it has ended.
  std::optional<std::string> receive() {
    std::string message;
    for (std::array<char, 4096> buffer{}; !message.ends_with('\0');) {
      // It sends no message before the last one is answered, so this reads no part of another.
      const ssize_t got = ::read(output_.get(), buffer.data(), buffer.size());
      if (got < 0 && errno == EINTR) continue;
      if (got <= 0) return std::nullopt;
      message.append(buffer.data(), got);
    }
    message.pop_back();
    return message;
  }

 private:
  HttpProgram(std::string program, std::string port, Pipe input, Pipe output)
      : input_(std::move(input.writer), program), output_(std::move(output.reader)) {
    if (::access(program.c_str(), X_OK) != 0)
      fail("the server {} is missing; build notakto again with cpp-httplib installed", program);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input.reader.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output.writer.get(), STDOUT_FILENO);
    const std::array<char*, 3> arguments{program.data(), port.data(), nullptr};
    const std::shared_lock gate(child_process_gate());
    pid_t child = 0;
    const int error = posix_spawn(&child, program.c_str(), &files, nullptr, arguments.data(),
                                  process_environment());
    posix_spawn_file_actions_destroy(&files);
    errno = error;
    if (error != 0) fail_system("start", program);
  }

  File input_;
  Descriptor output_;
};

/// All that a request can say is a position, a seat and moves.
std::string answer(Referee& referee, std::string_view question) {
  const std::string_view name = take_word(question, "\n");
  std::map<std::string_view, std::string_view> values;
  for (const std::string_view line : split_words(question, "\n")) {
    const std::size_t equals = line.find('=');
    values[line.substr(0, equals)] = line.substr(equals + 1);
  }
  try {
    if (name == "position")
      return position_json(referee.game(), referee.read_start(values["text"]));
    if (name != "turn") fail("{} is not a question", quote(name));
    const std::string_view seat = values["seat"];
    if (seat != name_of(Seat::First) && seat != name_of(Seat::Second))
      fail("{} is not a seat", quote(seat));
    Course course{.start = referee.read_start(values["from"]),
                  .seat = seat == name_of(Seat::First) ? Seat::First : Seat::Second};
    course.moves = referee.read_moves(course.start, values["moves"]);
    return sight_json(referee.look(course));
  } catch (const Error& error) {
    return refusal_json(error.message());
  }
}

}  // namespace

void serve(Referee& referee, const std::string& page, const ServeOptions& options) {
  HttpProgram server(options.programs / "notakto-http", options.port);
  // It binds its port before it reads, and says why if it cannot.
  const std::string url = server.receive().value_or("the server ended at once");
  if (!url.starts_with("http://")) fail("{}", url);
  server.send(page);
  options.on_ready(url);
  while (const std::optional<std::string> question = server.receive())
    server.send(answer(referee, *question));
  fail("the server has stopped");
}

}  // namespace notakto
