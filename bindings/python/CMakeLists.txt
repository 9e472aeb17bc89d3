# Builds the package in python/ of the build folder, for the interpreter that Python_EXECUTABLE names.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/notakto)
nanobind_add_module(notakto_module NB_SUPPRESS_WARNINGS module.cpp errand.cpp)
set_target_properties(notakto_module PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
target_compile_options(nanobind-static PRIVATE -w)
target_include_directories(notakto_module PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(notakto_module PRIVATE NOTAKTO_VERSION="${PROJECT_VERSION}")
# The objects of notakto_api come with the library, so only its headers are wanted.
target_link_libraries(notakto_module PRIVATE notakto_render notakto)
target_include_directories(notakto_module PRIVATE $<TARGET_PROPERTY:notakto_api,INTERFACE_INCLUDE_DIRECTORIES>)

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
set_target_properties(notakto_module PROPERTIES INSTALL_RPATH $ORIGIN/lib)
set_target_properties(notakto_cli notakto-check PROPERTIES INSTALL_RPATH $ORIGIN/../lib)
set_property(TARGET notakto_module notakto_cli notakto-check APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)
install(TARGETS notakto_module LIBRARY DESTINATION notakto COMPONENT wheel)
install(TARGETS notakto_cli notakto-check RUNTIME DESTINATION notakto/bin COMPONENT wheel)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/adapters DESTINATION notakto/${CMAKE_INSTALL_DATADIR}/notakto
        COMPONENT wheel USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
install(CODE [[
  file(GET_RUNTIME_DEPENDENCIES RESOLVED_DEPENDENCIES_VAR libraries
       EXECUTABLES $<TARGET_FILE:notakto_cli> $<TARGET_FILE:notakto-check> MODULES $<TARGET_FILE:notakto_module>
       PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|z|gcc_s|stdc[+][+]))[.]so")
  set(folder $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/notakto/lib)
  file(MAKE_DIRECTORY ${folder})
  foreach(library IN LISTS libraries)
    # A wheel cannot hold links, so each goes in once, under the name that is asked for.
    cmake_path(GET library FILENAME name)
    file(COPY_FILE ${library} ${folder}/${name})
  endforeach()
]] COMPONENT wheel)

# Built on Debian, it also carries the licences of what is bundled or compiled in.
foreach(package IN LISTS built_in_packages ITEMS libcsv-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION notakto/licences RENAME ${package}
          COMPONENT wheel OPTIONAL)
endforeach()
