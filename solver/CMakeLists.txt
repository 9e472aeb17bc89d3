notakto_part(notakto_model FOLDER model COLD USES notakto_strategy)
add_subdirectory(engine)
notakto_part(notakto_walk FOLDER verify/walk USES notakto_engine PRIVATE TBB::tbb)
notakto_part(notakto_verify FOLDER verify COLD USES notakto_walk PRIVATE notakto_pairing TBB::tbb)
notakto_part(notakto_evaluate FOLDER evaluate USES notakto_engine PRIVATE notakto_verify TBB::tbb)
# Fused arithmetic would make the last digits of a rate depend on the CPU.
target_compile_options(notakto_evaluate PRIVATE -ffp-contract=off)
notakto_part(notakto_label FOLDER label USES notakto_engine PRIVATE notakto_evaluate nlohmann_json::nlohmann_json)
notakto_part(notakto_bot FOLDER bot USES notakto_model PRIVATE nlohmann_json::nlohmann_json)
notakto_part(notakto_console FOLDER bot/console COLD USES notakto_bot PRIVATE nlohmann_json::nlohmann_json)
notakto_part(notakto_tools FOLDER tools USES notakto_verify PRIVATE TBB::tbb)
notakto_part(notakto_patterns FOLDER tools/patterns USES notakto_verify PRIVATE notakto_pairing)
# Fused arithmetic would make the table that a seed gives depend on the CPU.
target_compile_options(notakto_patterns PRIVATE -ffp-contract=off)
notakto_part(notakto_quotient FOLDER quotient USES notakto_model PRIVATE notakto_sums notakto_verify)
notakto_part(notakto_api_internal FOLDER api/internal COLD USES notakto_choice TBB::tbb PRIVATE notakto_verify)
# A front end sees this part and the model, and so has no other way in.
notakto_part(notakto_api FOLDER api USES notakto_model
             PRIVATE notakto_api_internal notakto_verify notakto_bot notakto_console notakto_tools notakto_quotient
                     notakto_patterns notakto_sums notakto_evaluate notakto_label)
target_include_directories(notakto_api PUBLIC include)

install(DIRECTORY include/notakto TYPE INCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/adapters DESTINATION ${CMAKE_INSTALL_DATADIR}/notakto
        USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
