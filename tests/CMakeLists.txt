add_library(notakto_fuzz_target STATIC fuzz/parsers.cpp)
target_link_libraries(notakto_fuzz_target PUBLIC notakto_internals notakto_checker)
if(NOTAKTO_FUZZ)
  add_executable(notakto-fuzz fuzz/main.cpp)
  target_link_libraries(notakto-fuzz PRIVATE notakto_fuzz_target -fsanitize=fuzzer)
  return()
endif()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(notakto-tests ${sources})
target_link_libraries(notakto-tests PRIVATE notakto_render notakto_fuzz_target GTest::gtest_main
                                            GTest::gmock rapidcheck)
target_compile_definitions(notakto-tests PRIVATE NOTAKTO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
gtest_discover_tests(notakto-tests TEST_FILTER -*Slow* DISCOVERY_MODE PRE_TEST)
gtest_discover_tests(notakto-tests TEST_FILTER *Slow* DISCOVERY_MODE PRE_TEST PROPERTIES LABELS slow)

# The system's Python comes first, since it sees the packages that ./run installs.
find_program(NOTAKTO_PYTHON python3 HINTS /usr/bin REQUIRED)
function(add_program_test name)
  add_test(NAME programs.${name} COMMAND ${NOTAKTO_PYTHON} -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/programs)
  set_tests_properties(programs.${name} PROPERTIES
    ENVIRONMENT NOTAKTO_BUILD=${PROJECT_BINARY_DIR} LABELS "${ARGN}" TIMEOUT 900)
endfunction()
foreach(name commands bad_bots reports formats)
  add_program_test(${name})
endforeach()
foreach(name packaging adapters bots browser resume)
  add_program_test(${name} slow)
endforeach()
set_tests_properties(programs.packaging PROPERTIES COST 100)
if(NOTAKTO_MPI)
  add_program_test(mpi)
endif()
