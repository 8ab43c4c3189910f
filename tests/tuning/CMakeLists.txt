clave_test(tuning_file INTERNAL SOURCES file.c)
clave_test(tune SOURCES tune.c)
target_include_directories(test_tune PRIVATE ${PROJECT_SOURCE_DIR}/src)
add_dependencies(test_tune clave_program)

add_library(staged_speeds MODULE staged_speeds.c)
target_include_directories(staged_speeds PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(staged_speeds PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
target_compile_options(staged_speeds PRIVATE -fno-sanitize=all) # preloaded, as idle is
set_target_properties(staged_speeds PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(test_tune staged_speeds)
