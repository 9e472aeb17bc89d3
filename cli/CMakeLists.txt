find_package(CLI11 REQUIRED)

notakto_part(notakto_command APART COLD USES notakto_api notakto_render notakto_export notakto_serve
             PRIVATE notakto_labels CLI11::CLI11 TBB::tbb)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_DATADIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR}
           OUTPUT_VARIABLE data_from_bin)
target_compile_definitions(notakto_command PRIVATE NOTAKTO_VERSION="${PROJECT_VERSION}"
                           NOTAKTO_ADAPTERS="${data_from_bin}/notakto/adapters")
# The program finds its adapters beside itself, in the build folder as when it is installed.
cmake_path(SET data NORMALIZE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${data_from_bin}/notakto)
file(MAKE_DIRECTORY ${data})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/adapters ${data}/adapters SYMBOLIC)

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
target_link_libraries(notakto_cli PRIVATE notakto_command notakto_labels notakto_render notakto_export
                                          notakto_serve notakto)
if(TARGET notakto-http)
  add_dependencies(notakto_cli notakto-http)
endif()

install(TARGETS notakto_cli)
