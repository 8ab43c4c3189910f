add_library(level3_support STATIC operand.c scope.c)
target_include_directories(level3_support PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(level3_support PUBLIC test_support ${OPENBLAS})

clave_test(gemm PATHS INTERNAL SOURCES gemm.c LIBRARIES level3_support)
clave_oclgrind_test(gemm hz small)

# Only a GPU's larger tiles are built for one layout. A small tile on trial is too, and builds quickly.
add_test(NAME gemm.layouts COMMAND test_gemm s usual general)
under_oclgrind(gemm.layouts.oclgrind $<TARGET_FILE:test_gemm> hc small)
set_tests_properties(gemm.layouts gemm.layouts.oclgrind PROPERTIES
  FAIL_REGULAR_EXPRESSION "${OCLGRIND_FINDING}" ENVIRONMENT
  "CLAVE_KERNELS=portable;CLAVE_TUNING=${CMAKE_CURRENT_SOURCE_DIR}/small_tiles.txt;CLAVE_TUNING_TRIAL=1")

clave_test(emulated INTERNAL SOURCES emulated.c data.c LIBRARIES level3_support)
target_link_options(test_emulated PRIVATE LINKER:--wrap=clEnqueueNDRangeKernel)
clave_test(verdicts SOURCES verdicts.c)

clave_test(matmul PATHS INTERNAL SOURCES matmul.c LIBRARIES level3_support)
clave_oclgrind_test(matmul bi small)
clave_test(gemm_fallback INTERNAL SOURCES fallback.c)
target_link_options(test_gemm_fallback PRIVATE
                    LINKER:--wrap=clCreateProgramWithSource,--wrap=clEnqueueNDRangeKernel)

clave_test(solve PATHS INTERNAL SOURCES solve.c LIBRARIES level3_support)
clave_oclgrind_test(solve z small)

clave_test(level2 INTERNAL SOURCES level2.c LIBRARIES level3_support)
add_test(NAME level2.portable COMMAND test_level2 hz)
set_tests_properties(level2.portable PROPERTIES ENVIRONMENT CLAVE_KERNELS=portable)
clave_oclgrind_test(level2 z small)

clave_test(together INTERNAL SOURCES together.c LIBRARIES level3_support)

# The chain of groups that wait for each other is plain OpenCL C, and a CPU's threads can run it.
foreach(trial vectors few_sides)
  add_test(NAME solve.chained.${trial} COMMAND test_solve z usual ${trial})
  set_tests_properties(solve.chained.${trial} PROPERTIES ENVIRONMENT TEST_AS_NVIDIA=1)
endforeach()
add_test(NAME together.chained COMMAND test_together z)
set_tests_properties(together.chained PROPERTIES ENVIRONMENT TEST_AS_NVIDIA=1)

# The cpu kernels at the widths of NEON and AVX-512, in the precisions with the fewest and most lanes.
foreach(area gemm solve level2)
  add_test(NAME ${area}.narrow COMMAND test_${area} z small)
  set_tests_properties(${area}.narrow PROPERTIES ENVIRONMENT TEST_VECTOR_BYTES=16)
  add_test(NAME ${area}.wide COMMAND test_${area} s small)
  set_tests_properties(${area}.wide PROPERTIES ENVIRONMENT TEST_VECTOR_BYTES=64)
endforeach()
