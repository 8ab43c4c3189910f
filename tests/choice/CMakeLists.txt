# paper.c stands in for these, so that the library's choices can be watched without a device.
set(stood_in job_begin job_end job_kernel job_special_kernel job_launch job_upload job_workspace
    job_zeros job_workspace_bytes job_return_workspace program_refuse gemm_is_proven gemm_recall buffer_size
    clRetainMemObject clReleaseMemObject calloc)
list(TRANSFORM stood_in PREPEND LINKER:--wrap=)

add_library(paper OBJECT paper.c expect.c proven.c models.c)
target_link_libraries(paper PUBLIC test_support)
target_link_options(paper INTERFACE ${stood_in})

clave_test(choice_kernels INTERNAL SOURCES kernels.c LIBRARIES paper)
clave_test(choice_exceptions INTERNAL SOURCES exceptions.c LIBRARIES paper)
clave_test(choice_emulation INTERNAL SOURCES emulation.c LIBRARIES paper)
clave_test(choice_limits INTERNAL SOURCES limits.c LIBRARIES paper)
clave_test(choice_devices INTERNAL SOURCES devices.c models.c)
clave_test(choice_recall INTERNAL SOURCES recall.c models.c)
target_link_options(test_choice_recall PRIVATE LINKER:--wrap=calloc)
clave_test(choice_fft INTERNAL SOURCES fft.c LIBRARIES fft_trial)

add_executable(tile_sources tile_sources.c models.c $<TARGET_OBJECTS:clave_objects>)
target_link_libraries(tile_sources PRIVATE test_support clave_objects)
target_link_options(tile_sources PRIVATE LINKER:--wrap=job_kernel)
set_target_properties(tile_sources PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
foreach(chip 75 86 90)
  add_test(NAME tiles.sm_${chip}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_nvidia.sh $<TARGET_FILE:tile_sources> ${chip})
  set_tests_properties(tiles.sm_${chip} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
