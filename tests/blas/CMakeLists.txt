add_library(blas_trial STATIC trial.c oracle.c)
target_link_libraries(blas_trial PUBLIC test_support clave ${OPENBLAS})

clave_test(blas_property SOURCES property.c LIBRARIES blas_trial PATHS)
clave_oclgrind_test(blas_property 3 1 hsz 50)
clave_test(blas_faults SOURCES faults.c LIBRARIES blas_trial PATHS)
clave_test(blas_values SOURCES values.c PATHS)
clave_test(blas_large SOURCES large.c)
set_tests_properties(blas_large PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED")
clave_test(blas_trace SOURCES trace.c LIBRARIES blas_trial)
add_dependencies(test_blas_trace clave_program)
clave_test(cblas SOURCES cblas.c LIBRARIES clave_cblas)

find_path(REFERENCE_TESTERS xscblat1 PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/blas)
if(REFERENCE_TESTERS)
  foreach(precision s d c z)
    add_test(NAME cblas.reference.${precision}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/reference_tester.sh ${REFERENCE_TESTERS}
                     $<TARGET_FILE:clave_cblas> ${precision})
  endforeach()
else()
  message(STATUS "No reference CBLAS testers: they come with libblas-test")
endif()
