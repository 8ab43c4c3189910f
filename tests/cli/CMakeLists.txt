clave_test(cli_cases SOURCES cases.c LIBRARIES clave_cli)
clave_test(cli_robustness SOURCES robustness.c ../support/rows.c LIBRARIES clave_cli)

add_library(unruly MODULE unruly.c)
set_target_properties(unruly PROPERTIES
  C_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(test_cli_robustness clave_program unruly idle)

foreach(name memory outputs ranks signals traces typing)
  clave_test(cli_${name} SOURCES ${name}.c ../support/rows.c LIBRARIES clave_cli)
  add_dependencies(test_cli_${name} clave_program unruly)
endforeach()
# The sanitizers' shadow memory does not fit under `ulimit -v`.
set_tests_properties(cli_memory PROPERTIES LABELS "")

clave_test(legacy SOURCES legacy.c)
clave_test(manual SOURCES manual.c)
add_dependencies(test_legacy manual idle)
add_dependencies(test_manual manual)
