set(tables "")
foreach(name rev-b rev-a ungolfed quotient pictures-3x3 pictures-4x4 pictures-5x5 pictures-two-3x3
             pictures-three-3x3)
  notakto_embed(toml ${CMAKE_CURRENT_SOURCE_DIR}/strategy/tables/${name}.toml)
  string(APPEND tables "    BuiltInTable{\"${name}\", ${toml}},\n")
endforeach()
file(CONFIGURE OUTPUT built_in_tables.cpp @ONLY CONTENT [[
// NOLINTBEGIN
#include "core/strategy/built_in_tables.hpp"

std::span<const notakto::BuiltInTable> notakto::built_in_tables() {
  static constexpr BuiltInTable kTables[] = {
@tables@  };
  return kTables;
}
// NOLINTEND
]])

notakto_part(notakto_support FOLDER support USES fmt::fmt
             PRIVATE tomlplusplus::tomlplusplus notakto_highway TBB::tbb)
target_include_directories(notakto_support PUBLIC include)
target_include_directories(notakto_support SYSTEM PRIVATE ${NOTAKTO_XXHASH_INCLUDE_DIRS} ${NOTAKTO_CSV_INCLUDE_DIR})

notakto_part(notakto_game FOLDER game USES notakto_support)
target_include_directories(notakto_game SYSTEM PRIVATE ${NOTAKTO_NAUSPARSE_INCLUDE_DIR} ${NOTAKTO_NAUTY_INCLUDE_DIR})

notakto_part(notakto_strategy FOLDER strategy USES notakto_game PRIVATE notakto_highway)
target_sources(notakto_strategy PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in_tables.cpp)
notakto_vector_source(strategy/ring_matcher_vector.cpp)
notakto_vector_source(strategy/pattern_matcher_vector.cpp)

# These bring macros that no other file should see.
set_source_files_properties(game/symmetry.cpp support/words.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

install(DIRECTORY include/notakto TYPE INCLUDE)
install(DIRECTORY strategy/tables game/games DESTINATION ${CMAKE_INSTALL_DATADIR}/notakto)
