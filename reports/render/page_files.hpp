// The files of page/, which the build embeds.
#pragma once

#include <string_view>

namespace notakto {

std::string_view page_template();
std::string_view page_style();
std::string_view page_script();

}  // namespace notakto
