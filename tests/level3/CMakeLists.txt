add_library(level3_support STATIC operand.c scope.c)
target_include_directories(level3_support PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(level3_support PUBLIC test_support ${OPENBLAS})

clave_test(gemm PATHS SOURCES gemm.c LIBRARIES level3_support)
clave_oclgrind_test(gemm hsz small)

clave_test(solve PATHS SOURCES solve.c LIBRARIES level3_support)
clave_oclgrind_test(solve sz small)
