clave_test(cblas SOURCES cblas.c LIBRARIES clave_cblas)

find_path(REFERENCE_TESTERS xscblat1 PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/blas)
if(REFERENCE_TESTERS)
  foreach(precision s d c z)
    add_test(NAME cblas.reference.${precision}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/reference_tester.sh ${REFERENCE_TESTERS}
                     $<TARGET_FILE:clave_cblas> ${precision})
  endforeach()
else()
  message(STATUS "No reference CBLAS testers: they come with libblas-test")
endif()
