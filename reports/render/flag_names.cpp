#include "reports/render/flag_names.hpp"

namespace notakto {
namespace {

std::string flag_of(Setting setting) {
  switch (setting) {
    case Setting::Game:
      return "--game";
    case Setting::Boards:
      return "--boards";
    case Setting::DeadBoards:
      return "--dead-boards";
    case Setting::BitOrder:
      return "--bit-order";
    case Setting::From:
      return "--from";
    case Setting::MaxMemory:
      return "--max-memory";
    case Setting::MaxPositions:
      return "--max-positions";
    case Setting::Sample:
      return "--sample";
    case Setting::Seed:
      return "--seed";
    case Setting::Strict:
      return "--strict";
    case Setting::FirstFault:
      return "--first-fault";
    case Setting::Engine:
      return "--engine";
    case Setting::Nim:
      return "--nim";
    case Setting::Save:
      return "--save";
    case Setting::SavedSolution:
      return "--table";
    case Setting::WorkDir:
      return "--work-dir";
    case Setting::Evidence:
      return "--evidence";
    case Setting::Budget:
      return "--budget";
    case Setting::BotCommand:
      return "--exec";
    case Setting::BotMemory:
      return "--memory";
    case Setting::PerMove:
      return "--per-move";
    case Setting::Timeout:
      return "--timeout";
    case Setting::FirstCell:
      return "--first-cell";
    case Setting::Trust:
      return "--trust";
    case Setting::Ignore:
      return "--ignore";
    case Setting::TimeLimit:
      return "--time-limit";
    case Setting::Console:
      return "--console";
    case Setting::Opening:
      return "--opening";
    case Setting::MovePattern:
      return "--move-pattern";
    case Setting::Faults:
      return "--faults";
    case Setting::Seat:
      return "--seat";
    case Setting::Claim:
      return "--claim";
    case Setting::Certificate:
      return "--certificate";
  }
  return {};
}

}  // namespace

std::string with_flags(const Message& message) { return message.text(flag_of); }

std::vector<std::string> with_flags(const std::vector<Message>& messages) {
  std::vector<std::string> texts;
  texts.reserve(messages.size());
  for (const Message& message : messages) texts.push_back(with_flags(message));
  return texts;
}

}  // namespace notakto
