find_library(FFTW_SINGLE fftw3f REQUIRED)
set(here ${CMAKE_CURRENT_SOURCE_DIR})

add_library(test_layer SHARED layer/memory.c layer/opencl.c layer/pose.c layer/watch.c)
target_include_directories(test_layer PUBLIC .. ${PROJECT_SOURCE_DIR}/include ${OpenCL_INCLUDE_DIRS})
target_link_libraries(test_layer PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(test_layer PROPERTIES
  C_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME layer
         COMMAND ${here}/check_layer.sh $<TARGET_FILE:test_layer> $<TARGET_FILE:clave>)

add_library(test_trials STATIC trial.c folder.c)
target_link_libraries(test_trials PUBLIC test_support clave ${OPENBLAS} ${FFTW_SINGLE} Threads::Threads)

add_library(test_allocator OBJECT allocator.c)
target_link_libraries(test_allocator PUBLIC test_layer)
if(CLAVE_SANITIZE MATCHES "address")
  target_compile_definitions(test_allocator PRIVATE REAL_PREFIX="__interceptor_")
  # These run before the sanitizer is ready.
  set_source_files_properties(allocator.c layer/watch.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
else()
  target_compile_definitions(test_allocator PRIVATE REAL_PREFIX="__libc_")
endif()

clave_test(disk_cache INTERNAL SOURCES disk_cache.c folder.c)
clave_test(load SOURCES load.c LIBRARIES test_trials)
clave_test(leaks SOURCES leaks.c LIBRARIES test_allocator test_trials)
clave_test(faults SOURCES faults.c LIBRARIES test_allocator test_trials)
clave_test(posed SOURCES posed.c LIBRARIES test_layer test_trials)

add_test(NAME posed.small_suite
         COMMAND clave_program bench --suite ${here}/small_device.txt --samples 1 --calls 1 --no-roofline)
set_tests_properties(posed.small_suite PROPERTIES
  ENVIRONMENT "LD_PRELOAD=$<TARGET_FILE:test_layer>;CLAVE_TEST_POSE=small"
  FAIL_REGULAR_EXPRESSION "unsupported")

# Kernels for devices that are not here.
add_executable(capture capture.c)
target_link_libraries(capture PRIVATE test_layer test_support clave)
find_program(CLANG clang)
find_program(PTXAS ptxas PATHS /usr/local/cuda/bin)
find_file(LIBCLC nvptx64--nvidiacl.bc PATHS /usr/lib/clc /usr/share/clc)
if(CLANG)
  add_test(NAME sources.small COMMAND ${here}/check_sources.sh $<TARGET_FILE:capture> small)
endif()
if(CLANG AND PTXAS AND LIBCLC)
  foreach(capability 80 90)
    add_test(NAME sources.sm_${capability}
             COMMAND ${here}/check_sources.sh $<TARGET_FILE:capture> ${capability} ${PTXAS} ${LIBCLC})
  endforeach()
else()
  message(STATUS "The nvidia kernels will not be assembled: that needs ptxas, clang and libclc")
endif()
