# Each folder is one target, which may include the headers of the folders that it names and no
# others. tests/programs/test_includes.py holds it to that, by the list in parts.txt.
#
#   notakto_part(NAME [FOLDER dir] [APART] [COLD] [USES parts...] [PRIVATE parts and libraries...])
#
# USES is for what the folder's own headers include. APART keeps it out of the installed library.
# COLD is for code that takes longer to optimize than it will ever run.
file(WRITE ${PROJECT_BINARY_DIR}/parts.txt "")
function(notakto_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "APART;COLD" "FOLDER" "USES;PRIVATE")
  if(NOT part_FOLDER)
    set(part_FOLDER ${CMAKE_CURRENT_SOURCE_DIR})
  endif()
  cmake_path(ABSOLUTE_PATH part_FOLDER NORMALIZE)
  file(RELATIVE_PATH place ${PROJECT_SOURCE_DIR} ${part_FOLDER})
  file(APPEND ${PROJECT_BINARY_DIR}/parts.txt "${name}|${place}|${part_USES}|${part_PRIVATE}\n")

  file(GLOB files CONFIGURE_DEPENDS ${part_FOLDER}/*.cpp)
  add_library(${name} OBJECT ${files})
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${part_USES} PRIVATE ${part_PRIVATE})
  if(part_COLD)
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-Og>)
  endif()
  if(TARGET notakto_common_headers)
    target_precompile_headers(${name} REUSE_FROM notakto_common_headers)
  endif()
  if(NOT part_APART)
    target_sources(notakto PRIVATE $<TARGET_OBJECTS:${name}>)
  endif()
endfunction()

# For a file that includes itself once for each instruction set, and so cannot share a unity build.
function(notakto_vector_source file)
  set_source_files_properties(${file} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
    # Reordering the sums makes g++ spill most of the vectors.
    COMPILE_OPTIONS $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-fno-tree-reassoc>)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    # Plain NEON only. Without the second macro, Highway 1.0 compiles for the
    # cryptographic extension, which some processors lack.
    set_source_files_properties(${file} PROPERTIES
      COMPILE_DEFINITIONS "HWY_COMPILE_ONLY_STATIC;TOOLCHAIN_MISS_SYS_AUXV_H")
  endif()
endfunction()

# Sets `out` to the contents of `file` as a C++ raw string, and reconfigures when the file changes.
function(notakto_embed out file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  set(${out} "R\"embedded(${text})embedded\"" PARENT_SCOPE)
endfunction()
