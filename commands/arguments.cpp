#include "commands/arguments.hpp"

#include <charconv>

#include "commands/flag_sets.hpp"

namespace notakto::commands {

std::uint64_t number_between(const std::string& text, std::uint64_t least, std::uint64_t most) {
  const auto number = parse_number(text);
  if (!number || *number < least || *number > most) {
    fail("{} is not a whole number {}", quote(text),
         most == kNoLimit ? fmt::format("of {} or more", least)
                          : fmt::format("from {} to {}", least, most));
  }
  return *number;
}

double seconds_from(const std::string& text, double least) {
  double seconds = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, seconds);
  const bool in_range = seconds >= least && seconds <= 1e6;
  if (error != std::errc() || stop != end || !in_range) {
    fail("{} is not a number of seconds from {} to a million", quote(text), least);
  }
  return seconds;
}

std::vector<Option> options_of(const Command& command, Flags& flags) {
  std::vector<Option> options;
  Arguments arguments(options, flags);
  add_shared(arguments);
  command.declare(arguments);
  return options;
}

void Arguments::add(const std::string& name, Option::Kind kind, const std::string& type,
                    const std::string& help, const Take& take) {
  const auto read = [&given = flags_.given, name, kind, take,
                     is_for_bots = heading_ == kBotGroup](const std::string& text) {
    at_place(name, [&] { take(text); });
    given.push_back(
        {name, kind == Option::Kind::Switch ? std::nullopt : std::optional(text), is_for_bots});
  };
  options_.push_back(
      {.name = name, .kind = kind, .type = type, .help = help, .heading = heading_, .take = read});
}

Arguments Arguments::under(const std::string& heading) const {
  Arguments grouped = *this;
  grouped.heading_ = heading;
  return grouped;
}

void Arguments::option(const std::string& name, const std::string& type, const std::string& help,
                       const Take& take) {
  add(name, Option::Kind::Value, type, help, take);
}

void Arguments::repeated(const std::string& name, const std::string& type, const std::string& help,
                         const Take& take) {
  add(name, Option::Kind::Repeated, type, help, take);
}

void Arguments::flag(const std::string& name, bool& target, const std::string& help) {
  flag(name, help, [&target] { target = true; });
}

void Arguments::flag(const std::string& name, const std::string& help,
                     const std::function<void()>& take) {
  add(name, Option::Kind::Switch, "", help, [take](const std::string& /*nothing*/) { take(); });
}

void Arguments::number(const std::string& name, std::optional<std::uint64_t>& target,
                       std::uint64_t least, std::uint64_t most, const std::string& help) {
  option(name, "N", help, [&target, least, most](const std::string& value) {
    target = number_between(value, least, most);
  });
}

void Arguments::share(const std::string& name, std::optional<double>& target,
                      const std::string& help) {
  option(name, "P", help, [&target](const std::string& text) {
    double number = -1;
    const char* end = text.data() + text.size();
    const bool is_number = std::from_chars(text.data(), end, number).ptr == end;
    if (const bool is_share = is_number && number >= 0 && number <= 1; !is_share)
      fail("{} is not a number from 0 to 1, such as 0.1", quote(text));
    target = number;
  });
}

void Arguments::operand(const std::string& name, std::vector<std::string>& target,
                        const std::string& help) {
  option(name, "", help, [&target](const std::string& value) { target.push_back(value); });
}

void Arguments::operands(const std::string& name, std::vector<std::string>& target,
                         const std::string& help) {
  add(name, Option::Kind::Operands, "", help,
      [&target](const std::string& value) { target.push_back(value); });
}

void Arguments::require(const std::string& name) {
  std::ranges::find(options_, name, &Option::name)->is_required = true;
}

void Arguments::exclude(const std::string& name, const std::string& other) {
  std::ranges::find(options_, name, &Option::name)->excluded.push_back(other);
}

std::string Arguments::not_empty(const std::string& value) {
  if (value.empty()) fail("the value is empty");
  return value;
}

}  // namespace notakto::commands
