# Each NAME.c is a libFuzzer target with its first inputs in seeds/NAME. As tests they make a fixed,
# short run; scripts/fuzz makes a long one.
if(NOT CLAVE_SANITIZE MATCHES "address" OR NOT CMAKE_C_COMPILER_ID STREQUAL "Clang")
  return()
endif()
target_compile_options(clave_objects PRIVATE -fsanitize=fuzzer-no-link)
target_compile_options(clave_cli PRIVATE -fsanitize=fuzzer-no-link)

foreach(name ptx)
  add_executable(fuzz_${name} ${name}.c $<TARGET_OBJECTS:clave_objects>)
  target_include_directories(fuzz_${name} PRIVATE ..)
  target_link_libraries(fuzz_${name} PRIVATE clave_cli clave_objects)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/corpus/${name})
  add_test(NAME fuzz.${name}
           COMMAND fuzz_${name} -seed=1 -runs=20000 ${PROJECT_BINARY_DIR}/corpus/${name}
                   ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  set_tests_properties(fuzz.${name} PROPERTIES LABELS fuzz)
endforeach()
