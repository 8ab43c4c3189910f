clave_test(cli_cases SOURCES cases.c LIBRARIES clave_cli)
clave_test(cli_verifier SOURCES verifier.c LIBRARIES clave_cli)
clave_test(cli_bench SOURCES bench.c rows.c LIBRARIES clave_cli)
clave_test(cli_robustness SOURCES robustness.c rows.c LIBRARIES clave_cli)

add_library(unruly MODULE unruly.c)
set_target_properties(unruly PROPERTIES
  C_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(test_cli_bench clave_program)
add_dependencies(test_cli_robustness clave_program unruly idle)

clave_test(compare SOURCES compare.c results.c LIBRARIES ${JANSSON})
clave_test(report SOURCES report.c results.c LIBRARIES ${JANSSON})
clave_test(legacy SOURCES legacy.c)
clave_test(manual SOURCES manual.c)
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

add_dependencies(test_legacy idle)

foreach(name compare report legacy manual run)
  add_dependencies(test_${name} manual)
endforeach()
add_dependencies(test_run run_probe clBLAS clFFT clblast clave_cblas)
