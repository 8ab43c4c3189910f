clave_test(run SOURCES run.c)
# Sanitized drop-ins cannot be loaded into the system's programs.
set_tests_properties(run PROPERTIES LABELS "")

# An environment, as conda makes one: its own clFFT and OpenCL loader, and a plug-in that uses them.
set(environment ${PROJECT_BINARY_DIR}/tests/environment)
configure_file(${OpenCL_LIBRARY} ${environment}/libOpenCL.so.1 COPYONLY)
function(environment_library target file)
  add_library(${target} SHARED ${target}.c)
  target_link_libraries(${target} PRIVATE ${ARGN})
  set_target_properties(${target} PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ${file}
    LIBRARY_OUTPUT_DIRECTORY ${environment} INSTALL_RPATH "$ORIGIN" BUILD_WITH_INSTALL_RPATH ON)
  target_link_options(${target} PRIVATE LINKER:--no-as-needed)
endfunction()
environment_library(run_original libclFFT.so.2 OpenCL::OpenCL)
environment_library(run_plug_in plug_in.so run_original)
environment_library(run_allocator liballocator.so)

add_executable(run_probe run_probe.c)
target_link_libraries(run_probe PRIVATE run_original run_allocator)
target_link_options(run_probe PRIVATE LINKER:--disable-new-dtags)
add_executable(run_opener run_opener.c)
target_link_libraries(run_opener PRIVATE ${CMAKE_DL_LIBS})
add_executable(run_listener run_listener.c)
set_target_properties(run_probe run_opener run_listener PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_dependencies(test_run manual run_probe run_opener run_listener run_plug_in
                 clBLAS clFFT clblast clave_cblas clave_redirect)
