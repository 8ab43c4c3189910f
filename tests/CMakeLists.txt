find_library(CMOCKA cmocka)
find_library(OPENBLAS openblas)
find_library(FFTW fftw3)
if(NOT CMOCKA OR NOT OPENBLAS OR NOT FFTW)
  message(STATUS "No tests: they need cmocka, OpenBLAS and FFTW (scripts/test installs them)")
  return()
endif()
find_program(OCLGRIND oclgrind)

add_library(test_support STATIC support/device.c support/random.c support/shell.c)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC OpenCL::OpenCL ${CMOCKA} m)

add_library(idle MODULE support/idle.c)
target_include_directories(idle PRIVATE ${PROJECT_SOURCE_DIR}/include ${OpenCL_INCLUDE_DIRS})
# A preloaded library also reaches the linker that PoCL starts, which has no sanitizer's run time.
target_compile_options(idle PRIVATE -fno-sanitize=all)
set_target_properties(idle PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# clave_test(NAME SOURCES ... [LIBRARIES ...] [PATHS] [INTERNAL]) makes the program test_NAME.
# PATHS runs it twice: on the device's own kernel path, and on the portable one.
# INTERNAL links the library's objects, so that it can call what is not exported.
# The label "host" marks the tests that CI runs again under the sanitizers.
function(clave_test name)
  cmake_parse_arguments(TEST "PATHS;INTERNAL" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(test_${name} ${TEST_SOURCES})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(test_${name} PRIVATE test_support ${TEST_LIBRARIES}
                        $<IF:$<BOOL:${TEST_INTERNAL}>,clave_objects,clave>)
  if(TEST_INTERNAL)
    target_sources(test_${name} PRIVATE $<TARGET_OBJECTS:clave_objects>)
  endif()
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS host)
  if(TEST_PATHS)
    add_test(NAME ${name}.portable COMMAND test_${name})
    set_tests_properties(${name}.portable PROPERTIES LABELS host ENVIRONMENT CLAVE_KERNELS=portable)
  endif()
endfunction()

# clave_oclgrind_test(NAME ARGS...) runs test_NAME's portable kernels under Oclgrind's memory and
# race checks. Oclgrind reports on stderr and leaves the exit status alone.
function(clave_oclgrind_test name)
  if(OCLGRIND)
    add_test(NAME ${name}.oclgrind
             COMMAND ${OCLGRIND} --data-races --check-api $<TARGET_FILE:test_${name}> ${ARGN})
    set_tests_properties(${name}.oclgrind PROPERTIES
      ENVIRONMENT "CLAVE_KERNELS=portable;CLAVE_CACHE=off"
      FAIL_REGULAR_EXPRESSION "Invalid (read|write)|data race|divergence|Oclgrind - |OCLGRIND FATAL")
  endif()
endfunction()

file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area IN LISTS areas)
  get_filename_component(area ${area} DIRECTORY)
  add_subdirectory(${area})
endforeach()
