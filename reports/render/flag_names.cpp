#include "reports/render/flag_names.hpp"

#include <algorithm>

namespace notakto {

std::string flag_of(Setting setting) {
  if (setting == Setting::SavedSolution) return "--table";
  if (setting == Setting::BotCommand) return "--exec";
  std::string flag = "--" + Message{{setting}}.text();
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::string with_flags(const Message& message) { return message.text(flag_of); }

std::vector<std::string> with_flags(const std::vector<Message>& messages) {
  std::vector<std::string> texts;
  texts.reserve(messages.size());
  for (const Message& message : messages) texts.push_back(with_flags(message));
  return texts;
}

}  // namespace notakto
