#include "core/support/message.hpp"

namespace notakto {
namespace {

constexpr char kMark = '\0';

/// Empty for a number that is no setting.
std::string library_name(Setting setting) {
  switch (setting) {
    case Setting::Game:
      return "game";
    case Setting::Boards:
      return "boards";
    case Setting::DeadBoards:
      return "dead_boards";
    case Setting::BitOrder:
      return "bit_order";
    case Setting::From:
      return "from";
    case Setting::MaxMemory:
      return "max_memory";
    case Setting::MaxPositions:
      return "max_positions";
    case Setting::Sample:
      return "sample";
    case Setting::Seed:
      return "seed";
    case Setting::Strict:
      return "strict";
    case Setting::FirstFault:
      return "first_fault";
    case Setting::Engine:
      return "engine";
    case Setting::Nim:
      return "nim";
    case Setting::Save:
      return "save";
    case Setting::SavedSolution:
      return "saved_solution";
    case Setting::WorkDir:
      return "work_dir";
    case Setting::Evidence:
      return "evidence";
    case Setting::Budget:
      return "budget";
    case Setting::BotCommand:
      return "command";
    case Setting::BotMemory:
      return "memory";
    case Setting::PerMove:
      return "per_move";
    case Setting::Timeout:
      return "timeout";
    case Setting::FirstCell:
      return "first_cell";
    case Setting::Trust:
      return "trust";
    case Setting::Ignore:
      return "ignore";
    case Setting::TimeLimit:
      return "time_limit";
    case Setting::Console:
      return "console";
    case Setting::Opening:
      return "opening";
    case Setting::MovePattern:
      return "move_pattern";
    case Setting::Faults:
      return "faults";
    case Setting::Seat:
      return "seat";
    case Setting::Claim:
      return "claim";
    case Setting::Certificate:
      return "certificate";
  }
  return {};
}

}  // namespace

std::string Message::text(const std::function<std::string(Setting)>& name_of) const {
  std::string whole;
  for (const auto& part : parts) {
    const Setting* setting = std::get_if<Setting>(&part);
    whole += setting != nullptr ? name_of(*setting) : std::get<std::string>(part);
  }
  return whole;
}

std::string Message::text() const { return text(library_name); }

std::string detail::with_marks(const Message& message) {
  return message.text(
      [](Setting setting) { return std::string{kMark, static_cast<char>(setting)}; });
}

Message detail::split_at_marks(std::string_view text) {
  Message message;
  std::size_t begin = 0;
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    const auto setting = static_cast<Setting>(text[at + 1]);
    if (text[at] != kMark || library_name(setting).empty()) continue;
    message.parts.emplace_back(std::string(text.substr(begin, at - begin)));
    message.parts.emplace_back(setting);
    begin = ++at + 1;
  }
  message.parts.emplace_back(std::string(text.substr(begin)));
  return message;
}

}  // namespace notakto
