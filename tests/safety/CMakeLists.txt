find_library(FFTW_SINGLE fftw3f REQUIRED)
set(here ${CMAKE_CURRENT_SOURCE_DIR})

add_library(test_layer SHARED layer/memory.c layer/opencl.c layer/pose.c layer/watch.c)
target_include_directories(test_layer PUBLIC .. ${PROJECT_SOURCE_DIR}/include ${OpenCL_INCLUDE_DIRS})
target_link_libraries(test_layer PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(test_layer PROPERTIES
  C_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME layer
         COMMAND ${here}/check_layer.sh $<TARGET_FILE:test_layer> $<TARGET_FILE:clave>
                 $<TARGET_FILE:clave_offload>)
add_test(NAME layer.needs_its_files COMMAND ${here}/check_layer.sh missing.so missing.so)
set_tests_properties(layer.needs_its_files PROPERTIES WILL_FAIL ON)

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
clave_test(events SOURCES events.c LIBRARIES test_layer test_trials)
clave_test(growth SOURCES growth.c LIBRARIES test_layer)
clave_test(groups SOURCES groups.c spread.c LIBRARIES test_layer test_trials)
clave_test(callers SOURCES callers.c spread.c LIBRARIES test_layer test_trials)
clave_test(selection SOURCES selection.c LIBRARIES test_layer)

# This one must not link Clave, which it loads and unloads.
add_executable(unload unload.c folder.c)
target_link_libraries(unload PRIVATE test_support ${CMAKE_DL_LIBS})
add_test(NAME unload COMMAND unload $<TARGET_FILE:clave>)
set_tests_properties(unload PROPERTIES LABELS host)

add_executable(many_plans many_plans.c)
target_link_libraries(many_plans PRIVATE clave)
set_target_properties(many_plans PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_test(NAME posed.small_suite
         COMMAND clave_program bench --suite ${here}/small_device.txt --samples 1 --calls 1 --no-roofline)
set_tests_properties(posed.small_suite PROPERTIES
  ENVIRONMENT "LD_PRELOAD=$<TARGET_FILE:test_layer>;CLAVE_TEST_POSE=small"
  FAIL_REGULAR_EXPRESSION "unsupported")

# Kernels for devices that are not here. Without the tools, these skip.
add_executable(capture capture.c spread.c)
target_link_libraries(capture PRIVATE test_layer test_support clave)
foreach(pose small sm_80 sm_90)
  string(REPLACE sm_ "" argument ${pose})
  add_test(NAME sources.${pose} COMMAND ${here}/check_sources.sh $<TARGET_FILE:capture> ${argument})
  set_tests_properties(sources.${pose} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
