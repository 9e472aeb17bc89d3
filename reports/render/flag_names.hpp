#pragma once

#include <string>
#include <vector>

#include "notakto/types.hpp"

namespace notakto {

std::string flag_of(Setting setting);
/// A message as the command words it, with a flag for each setting.
std::string with_flags(const Message& message);
std::vector<std::string> with_flags(const std::vector<Message>& messages);

}  // namespace notakto
