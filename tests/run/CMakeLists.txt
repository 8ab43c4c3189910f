clave_test(run SOURCES run.c)
# Sanitized drop-ins cannot be preloaded into the system's programs.
set_tests_properties(run PROPERTIES LABELS "")

add_library(run_original SHARED run_original.c)
set_target_properties(run_original PROPERTIES
  OUTPUT_NAME clFFT SOVERSION 2 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_executable(run_probe run_probe.c)
target_link_libraries(run_probe PRIVATE run_original)
target_link_options(run_probe PRIVATE LINKER:--disable-new-dtags)
set_target_properties(run_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_dependencies(test_run manual run_probe clBLAS clFFT clblast clave_cblas)
