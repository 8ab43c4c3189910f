# The drop-ins live in lib/clave, where they shadow the originals only for those who ask.
function(clave_drop_in name)
  cmake_parse_arguments(DROP_IN "" "SOVERSION" "SOURCES" ${ARGN})
  add_library(${name} SHARED ${DROP_IN_SOURCES} ${PROJECT_SOURCE_DIR}/src/runtime/tally.c)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PUBLIC clave PRIVATE Threads::Threads)
  # Its own names stay its own, even where the original is loaded too.
  target_link_options(${name} PRIVATE LINKER:-Bsymbolic-functions)
  set_target_properties(${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/clave
    INSTALL_RPATH "$ORIGIN/.."
    BUILD_WITH_INSTALL_RPATH ON)
  if(DROP_IN_SOVERSION)
    set_target_properties(${name} PROPERTIES SOVERSION ${DROP_IN_SOVERSION})
  endif()
endfunction()

clave_drop_in(clBLAS SOVERSION 2
  SOURCES run.c status.c clblas/call.c clblas/matrices.c clblas/routines.c clblas/transfers.c)
clave_drop_in(clFFT SOVERSION 2 SOURCES status.c clfft/plans.c clfft/settings.c clfft/transform.c)
clave_drop_in(clblast SOVERSION 1 SOURCES run.c status.c clblast/call.c clblast/routines.c)
add_subdirectory(cblas)

if(CMAKE_CXX_COMPILER)
  target_sources(clblast PRIVATE clblast/templates.cpp)
  set_target_properties(clblast PROPERTIES CXX_STANDARD 14 VISIBILITY_INLINES_HIDDEN ON)
else()
  message(STATUS "No C++ compiler: libclblast will have only the C interface")
endif()
