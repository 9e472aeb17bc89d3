#pragma once

#include <span>
#include <string>

#include "reports/render/wording.hpp"

namespace notakto {

/// The shapes that every board of a page refers to. Each sign has a shape of its own, so that
/// none depends on colour.
std::string svg_definitions(const Rules& rules);
std::string boards_svg(const Rules& rules, const Frame& frame);
std::string throws_chart_svg(std::span<const std::uint64_t> throws_by_move);

}  // namespace notakto
