#pragma once

#include "solver/tools/patterns/pattern_arena.hpp"

namespace notakto {

/// For a table of one board that has only pictures to leave, and whose claim holds and is not
/// `optimal`. Covers its turns afresh, by pictures with `?` that lead to no new turn. The result is
/// never larger.
PatternTable cover_widely(PatternArena& arena, const PatternTable& table, std::uint64_t steps,
                          std::uint64_t seed, const Resources& resources);

}  // namespace notakto
