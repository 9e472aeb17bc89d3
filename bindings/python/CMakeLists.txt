# Builds the package in python/ of the build folder, for the interpreter that Python_EXECUTABLE names.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/notakto)
nanobind_add_module(notakto_module NB_SUPPRESS_WARNINGS module.cpp commands.cpp errand.cpp)
set_target_properties(notakto_module PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
target_compile_options(nanobind-static PRIVATE -w)
target_include_directories(notakto_module PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(notakto_module PRIVATE NOTAKTO_VERSION="${PROJECT_VERSION}")
target_link_libraries(notakto_module PRIVATE ${notakto_for_front_ends})

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/notakto notakto/*.*)
file(MAKE_DIRECTORY ${package})
foreach(source IN LISTS sources)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/notakto/${source} ${package}/${source} SYMBOLIC)
endforeach()
file(CREATE_LINK ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${package}/bin SYMBOLIC)

if(NOT SKBUILD)
  set_target_properties(notakto_module nanobind-static PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

# A wheel holds the programs, their adapters, and every library that a Linux system may lack. The
# older kind of search path also serves those libraries' own dependencies.
set(programs notakto_cli notakto-check)
if(TARGET notakto-http)
  list(APPEND programs notakto-http)
else()
  message(WARNING "Without cpp-httplib, this wheel will lack the server of `notakto play`.")
endif()
set_target_properties(notakto_module PROPERTIES INSTALL_RPATH $ORIGIN/lib)
set_target_properties(${programs} PROPERTIES INSTALL_RPATH $ORIGIN/../lib)
set_property(TARGET notakto_module ${programs} APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)
install(TARGETS notakto_module LIBRARY DESTINATION notakto COMPONENT wheel)
install(TARGETS ${programs} RUNTIME DESTINATION notakto/bin COMPONENT wheel)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/adapters DESTINATION notakto/${CMAKE_INSTALL_DATADIR}/notakto
        COMPONENT wheel USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
# libzip is loaded by name when it is needed, so nothing lists it.
cmake_path(REPLACE_FILENAME NOTAKTO_ZIP_LIBRARY ${NOTAKTO_ZIP_NAME} OUTPUT_VARIABLE zip)
list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:\\0>")
install(CODE "set(programs \"${programs}\")\nset(zip \"${zip}\")" COMPONENT wheel)
install(CODE [[
  file(GET_RUNTIME_DEPENDENCIES RESOLVED_DEPENDENCIES_VAR libraries
       EXECUTABLES ${programs} MODULES $<TARGET_FILE:notakto_module> ${zip}
       PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|z|gcc_s|stdc[+][+]))[.]so")
  set(folder $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/notakto/lib)
  file(MAKE_DIRECTORY ${folder})
  foreach(library IN LISTS libraries zip)
    # A wheel cannot hold links, so each goes in once, under the name that is asked for.
    cmake_path(GET library FILENAME name)
    file(COPY_FILE ${library} ${folder}/${name})
  endforeach()
]] COMPONENT wheel)

# Built on Debian, it also carries the licences of what is bundled or compiled in.
foreach(package IN LISTS built_in_packages ITEMS libcsv-dev libzip-dev libcpp-httplib-dev libssl3 libbrotli1 libbz2-1.0)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION notakto/licences RENAME ${package}
          COMPONENT wheel OPTIONAL)
endforeach()
