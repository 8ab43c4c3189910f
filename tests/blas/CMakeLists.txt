add_library(blas_trial STATIC trial.c oracle.c)
target_link_libraries(blas_trial PUBLIC test_support clave ${OPENBLAS})

clave_test(property SOURCES property.c LIBRARIES blas_trial PATHS)
