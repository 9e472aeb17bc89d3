file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
target_sources(notakto PRIVATE ${sources})
target_include_directories(notakto PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

install(DIRECTORY include/notakto TYPE INCLUDE)
install(DIRECTORY bot/adapters DESTINATION ${CMAKE_INSTALL_DATADIR}/notakto USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)
