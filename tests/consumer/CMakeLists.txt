# Another project's build. It uses an installed notakto, or fetches one from NOTAKTO_URL.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(NOTAKTO_URL)
  include(FetchContent)
  FetchContent_Declare(notakto GIT_REPOSITORY ${NOTAKTO_URL} GIT_TAG main)
  FetchContent_MakeAvailable(notakto)
else()
  find_package(notakto 1.0 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE notakto::notakto)

add_executable(release_1_0 release_1_0.cpp)
target_link_libraries(release_1_0 PRIVATE notakto::notakto)

add_executable(release_e8a6eb3 release_e8a6eb3.cpp)
target_link_libraries(release_e8a6eb3 PRIVATE notakto::notakto)
