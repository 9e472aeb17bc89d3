// A console program as lines in and screens out. Nothing here knows of the game.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "solver/bot/notes.hpp"

namespace notakto::console {

class Terminal;

/// A digest for each variable. Equal ones mean that the whole state is equal.
using State = std::map<std::string, std::string>;

/// What a program wrote in one run up to a prompt, with one outcome of its chance.
struct Screen {
  enum class End : std::uint8_t { Prompt, Exit, Crash, Hang, Flood, Abandoned };

  std::string text;
  End end = End::Prompt;
  /// Why it crashed, or where it hangs.
  std::string error;
  /// Where it waits, at a prompt.
  std::shared_ptr<Terminal> terminal;
  double chance = 1;
  /// For each order, how to have its draws again; empty where it took none.
  std::vector<std::string> scripts;
  /// The same draws for a person.
  std::vector<std::string> draws;
  std::optional<State> state;
};

struct Order {
  /// Without one, the program is only started.
  std::optional<std::string> line;
  /// Without one, an adapter that watches gives every outcome.
  std::optional<std::string> script;
  /// The scripts of the orders that will follow.
  std::vector<std::string> later;
  std::uint64_t seed = 0;
  bool wants_state = false;
  std::chrono::duration<double> timeout{};
  std::function<bool()> is_abandoned;
};

/// A program that waits.
class Terminal {
 public:
  Terminal() = default;
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  virtual ~Terminal() = default;

  /// Gives one screen or more.
  virtual std::vector<Screen> obey(const Order& order) = 0;
  /// The order will come soon, so one that forks may begin on it.
  virtual void expect(const Order& /*order*/) {}
};

class Program {
 public:
  Program() = default;
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  virtual ~Program() = default;

  /// It has yet to get its first order.
  virtual std::shared_ptr<Terminal> start() = 0;
  /// Whether a terminal stays where it is, and obeys in a copy. Otherwise it moves on.
  [[nodiscard]] virtual bool forks() const = 0;
};

/// A turn that writes more than this never ends.
inline constexpr std::size_t kLongestScreen = 1U << 16U;

/// Any command, unchanged, behind a pseudo-terminal.
std::unique_ptr<Program> behind_terminal(std::string command);

/// A script under its adapter, which `command` runs; docs/internals/adapter-protocol.md. With a
/// notebook it is watched, and without one plain.
std::unique_ptr<Program> behind_adapter(const std::string& command, const BotOptions& options,
                                        const Game& game, Notebook* notebook);

}  // namespace notakto::console
