#pragma once

#include "core/game/line_system.hpp"
#include "solver/engine/engine.hpp"

namespace notakto {

/// In seconds. A search that is expected to take longer runs only if it is asked for by name.
constexpr double kLongestUnaskedSearch = 24 * 3600;

struct SearchCost : Cost {
  /// Cells that lie in just the same lines can make `seconds` far too low. This errs the other way.
  double worst_seconds = 0;
};

/// What the search would need for a game's value, to within a factor of a hundred or so. `bytes`
/// would hold all that it learns; with less it forgets, and is slower. The same on every machine.
SearchCost estimate_search(const Remains& game);
/// That in words: "the search would take roughly ...".
std::string search_needs(const SearchCost& cost);

}  // namespace notakto
