set(tables "")
foreach(name rev-b rev-a ungolfed quotient)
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

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
target_sources(notakto PRIVATE ${sources} ${CMAKE_CURRENT_BINARY_DIR}/built_in_tables.cpp)
target_include_directories(notakto PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

install(DIRECTORY include/notakto TYPE INCLUDE)
install(DIRECTORY strategy/tables game/games DESTINATION ${CMAKE_INSTALL_DATADIR}/notakto)
