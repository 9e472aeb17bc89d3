cmake_minimum_required(VERSION 3.25)
project(notakto VERSION 1.0.0 DESCRIPTION "Proves or refutes Notakto strategies" LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests and the benchmarks" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()
option(NOTAKTO_PROGRAMS "Build notakto and notakto-check" ${PROJECT_IS_TOP_LEVEL})
option(NOTAKTO_MPI "Let `mpirun notakto solve` share the sweep among ranks" OFF)
option(NOTAKTO_WERROR "Treat warnings as errors" OFF)
option(NOTAKTO_FUZZ "Build the libFuzzer target (needs clang)" OFF)

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${NOTAKTO_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 reports these falsely inside std::string and fmt.
  add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread -Wno-maybe-uninitialized)
endif()

find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(NOTAKTO_NAUTY REQUIRED nauty)
pkg_check_modules(NOTAKTO_XXHASH REQUIRED libxxhash)
find_library(NOTAKTO_CSV_LIBRARY csv REQUIRED)

# Sets `out` to the contents of `file` as a C++ raw string, and reconfigures when the file changes.
function(notakto_embed out file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  set(${out} "R\"embedded(${text})embedded\"" PARENT_SCOPE)
endfunction()

add_library(notakto STATIC)
add_library(notakto::notakto ALIAS notakto)
set_target_properties(notakto PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_features(notakto PUBLIC cxx_std_20)
target_include_directories(notakto PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(notakto PRIVATE Threads::Threads TBB::tbb fmt::fmt tomlplusplus::tomlplusplus
                                      ${NOTAKTO_NAUTY_LINK_LIBRARIES} ${NOTAKTO_CSV_LIBRARY})
add_subdirectory(core)
add_subdirectory(solver)

# Highway and xxHash are used as headers only; core/support/vector_target.hpp says why.
target_include_directories(notakto SYSTEM PRIVATE ${NOTAKTO_NAUTY_INCLUDE_DIRS}
  ${NOTAKTO_XXHASH_INCLUDE_DIRS} $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
# The kernels need vectors of a fixed size, 16 bytes or more. The g++ bug for which Highway turns off
# its emulated ones is in an operation that is not used here.
target_compile_definitions(notakto PRIVATE HWY_BROKEN_EMU128=0
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# These two include themselves once for each instruction set, so they cannot share a unity build.
set_source_files_properties(core/strategy/ring_matcher_vector.cpp solver/oracle/sweep/kernel.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
             # Reordering the sums makes g++ spill most of the vectors.
             COMPILE_OPTIONS $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-fno-tree-reassoc>)
# And these bring macros that no other file should see.
set_source_files_properties(core/game/symmetry.cpp core/support/words.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# What the project's own programs link, to reach the headers that are not installed.
add_library(notakto_internals INTERFACE)
target_include_directories(notakto_internals INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(notakto_internals INTERFACE notakto TBB::tbb fmt::fmt)

if(NOTAKTO_PROGRAMS)
  add_subdirectory(reports)
  add_subdirectory(cli)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOTAKTO_PROGRAMS AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  if(NOT NOTAKTO_FUZZ)
    add_subdirectory(bench)
  endif()
endif()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/notakto)
install(TARGETS notakto EXPORT notakto INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT notakto NAMESPACE notakto:: FILE notakto-targets.cmake DESTINATION ${package_dir})
file(CONFIGURE OUTPUT notakto-config.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(TBB)
find_dependency(fmt)
find_dependency(tomlplusplus)
include(${CMAKE_CURRENT_LIST_DIR}/notakto-targets.cmake)
]])
write_basic_package_version_file(notakto-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/notakto-config.cmake
              ${PROJECT_BINARY_DIR}/notakto-config-version.cmake DESTINATION ${package_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
