add_library(blas_trial STATIC array.c trial.c oracle.c)
target_link_libraries(blas_trial PUBLIC test_support clave ${OPENBLAS})

clave_test(blas_property SOURCES property.c LIBRARIES blas_trial PATHS)
clave_oclgrind_test(blas_property 3 1 hsz 50)
clave_test(blas_faults SOURCES faults.c LIBRARIES blas_trial PATHS)
clave_test(blas_values SOURCES values.c PATHS)
clave_test(blas_fenced SOURCES fenced.c)
foreach(area epilogue division broadcast pieces large)
  clave_test(blas_${area} SOURCES ${area}.c LIBRARIES blas_trial PATHS)
endforeach()
clave_test(blas_trace SOURCES trace.c LIBRARIES blas_trial)
add_dependencies(test_blas_trace clave_program)

# Too large for CI: see docs/blas.md.
add_executable(blas_full full.c)
target_link_libraries(blas_full PRIVATE test_support clave)
set_target_properties(blas_full PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

clave_test(choice_streams INTERNAL SOURCES ../choice/streams.c LIBRARIES paper)
