find_package(CLI11 REQUIRED)

notakto_part(notakto_command APART COLD USES notakto_commands PRIVATE CLI11::CLI11 TBB::tbb)
target_compile_definitions(notakto_command PRIVATE NOTAKTO_VERSION="${PROJECT_VERSION}")

if(NOTAKTO_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  target_sources(notakto_command PRIVATE cluster/mpi.cpp)
  target_link_libraries(notakto_command PRIVATE MPI::MPI_CXX)
else()
  target_sources(notakto_command PRIVATE cluster/none.cpp)
endif()

add_executable(notakto_cli)
set_target_properties(notakto_cli PROPERTIES OUTPUT_NAME notakto)
target_link_libraries(notakto_cli PRIVATE notakto_command ${notakto_for_front_ends})
if(TARGET notakto-http)
  add_dependencies(notakto_cli notakto-http)
endif()

install(TARGETS notakto_cli)
