// The kinds of flag and operand that a command can declare. Each is declared once, and the command
// line, its help and the keywords of the Python module are all made from that.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "commands/flags.hpp"
#include "core/support/fail.hpp"
#include "core/support/text.hpp"

namespace notakto::commands {

inline constexpr std::uint64_t kNoLimit = std::numeric_limits<std::uint64_t>::max();

std::uint64_t number_between(const std::string& text, std::uint64_t least, std::uint64_t most);
double seconds_from(const std::string& text, double least);

/// A flag, or an operand if its name has no dashes.
struct Option {
  enum class Kind : std::uint8_t { Value, Repeated, Switch, Operands };
  using Take = std::function<void(const std::string&)>;

  /// "--game", "-o,--output" or "GAME".
  std::string name;
  Kind kind;
  std::string type;
  std::string help;
  std::string heading;
  /// Checks one value and puts it in the flags. A switch gets an empty one.
  Take take;
  bool is_required = false;
  std::vector<std::string> excluded;
};

/// The heading of the flags that only a bot has a use for.
inline constexpr const char* kBotGroup = "Bots";

/// All that `command` takes, in the order of its help. `flags` outlives them.
std::vector<Option> options_of(const Command& command, Flags& flags);

/// Declares the arguments of one command.
class Arguments {
 public:
  using Take = Option::Take;

  Arguments(std::vector<Option>& options, Flags& flags) : options_(options), flags_(flags) {}

  /// Where the values go.
  [[nodiscard]] Flags& flags() const { return flags_; }
  /// The same command, for flags that the help lists under `heading`.
  [[nodiscard]] Arguments under(const std::string& heading) const;

  void option(const std::string& name, const std::string& type, const std::string& help,
              const Take& take);
  /// It may be given several times.
  void repeated(const std::string& name, const std::string& type, const std::string& help,
                const Take& take);
  void flag(const std::string& name, bool& target, const std::string& help);
  void flag(const std::string& name, const std::string& help, const std::function<void()>& take);
  void number(const std::string& name, std::optional<std::uint64_t>& target, std::uint64_t least,
              std::uint64_t most, const std::string& help);
  /// From 0 to 1.
  void share(const std::string& name, std::optional<double>& target, const std::string& help);
  void operand(const std::string& name, std::vector<std::string>& target, const std::string& help);
  void operands(const std::string& name, std::vector<std::string>& target, const std::string& help);

  /// Both are about arguments that are already declared, and `other` before `name`.
  void require(const std::string& name);
  void exclude(const std::string& name, const std::string& other);

  template <typename Text>
  void text(const std::string& name, const std::string& type, std::optional<Text>& target,
            const std::string& help) {
    option(name, type, help, [&target](const std::string& value) { target = not_empty(value); });
  }

  /// A file that is read or written. Declaring it so keeps it apart from the run's other files.
  template <typename Path>
  void file(const std::string& name, FileUse use, std::optional<Path>& target,
            const std::string& help) {
    option(name, "FILE", help,
           [&files = flags_.files, &target, name, use](const std::string& path) {
             target = not_empty(path);
             files.push_back({name.substr(0, name.find(',')), path, use});
           });
  }

  template <typename Value, typename Target>
  void choice(const std::string& name, Target& target,
              const std::vector<std::pair<std::string, Value>>& meanings, const std::string& help) {
    std::vector<std::string> words;
    words.reserve(meanings.size());
    for (const auto& [word, meaning] : meanings) words.push_back(word);
    option(name, join(words, "|"), help, [&target, words, meanings](const std::string& value) {
      const auto found = std::ranges::find(words, lower_case(value));
      if (found == words.end()) fail("{} is not one of {}", quote(value), join(words, ", "));
      target = meanings[found - words.begin()].second;
    });
  }

  /// Among `values`, by their own names.
  template <typename Enum, typename Target>
  void choice_of(const std::string& name, Target& target, std::initializer_list<Enum> values,
                 const std::string& help) {
    std::vector<std::pair<std::string, Enum>> meanings;
    for (const Enum value : values) meanings.emplace_back(name_of(value), value);
    choice(name, target, meanings, help);
  }

 private:
  void add(const std::string& name, Option::Kind kind, const std::string& type,
           const std::string& help, const Take& take);
  static std::string not_empty(const std::string& value);

  std::vector<Option>& options_;
  Flags& flags_;
  std::string heading_ = "Options";
};

}  // namespace notakto::commands
