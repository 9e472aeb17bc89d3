find_package(nlohmann_json REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS render/*.cpp)
add_library(notakto_render STATIC ${sources})
target_link_libraries(notakto_render PUBLIC notakto_internals PRIVATE nlohmann_json::nlohmann_json)
