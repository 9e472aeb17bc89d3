find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "cluster_")
add_executable(notakto_cli ${sources})
set_target_properties(notakto_cli PROPERTIES OUTPUT_NAME notakto)
target_compile_definitions(notakto_cli PRIVATE NOTAKTO_VERSION="${PROJECT_VERSION}")
target_link_libraries(notakto_cli PRIVATE notakto_render CLI11::CLI11)

if(NOTAKTO_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  target_sources(notakto_cli PRIVATE cluster_mpi.cpp)
  target_link_libraries(notakto_cli PRIVATE MPI::MPI_CXX)
else()
  target_sources(notakto_cli PRIVATE cluster_none.cpp)
endif()

install(TARGETS notakto_cli)
