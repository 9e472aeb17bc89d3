find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_path(NOTAKTO_MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

include(page/embed.cmake)

# A renderer sees results and nothing that could search.
notakto_part(notakto_render FOLDER render APART COLD USES notakto_model
             PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
target_sources(notakto_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
target_include_directories(notakto_render SYSTEM PRIVATE ${NOTAKTO_MUSTACHE_INCLUDE_DIR})

notakto_part(notakto_labels FOLDER labels APART USES notakto_render PRIVATE ZLIB::ZLIB)
add_subdirectory(export)
add_subdirectory(serve)
