find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)

foreach(kind install deb)
  add_test(NAME package.${kind}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_tree.sh ${PROJECT_BINARY_DIR} ${kind})
  # Both write the build tree's list of installed files.
  set_tests_properties(package.${kind} PROPERTIES RESOURCE_LOCK install_manifest)
endforeach()
if(NOT DPKG_SHLIBDEPS)
  set_tests_properties(package.deb PROPERTIES DISABLED ON)
endif()
