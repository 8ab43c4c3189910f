# What can be shown without the other drivers. scripts/drivers runs on those themselves.
clave_test(drivers_sources INTERNAL SOURCES sources.c)
clave_test(drivers_llvmpipe SOURCES llvmpipe.c LIBRARIES blas_trial ${CMAKE_DL_LIBS})

add_test(NAME drivers_script
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/script.sh ${PROJECT_SOURCE_DIR}/scripts/drivers)
