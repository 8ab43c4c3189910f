# The installed tree has the shape of the build tree, and can be moved. The drop-ins and their
# headers lie in folders of their own, so that installing Clave never shadows the originals.
include(CMakePackageConfigHelpers)

set_target_properties(clave_program PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS clave_program RUNTIME DESTINATION bin)
install(TARGETS clave EXPORT Clave LIBRARY DESTINATION lib INCLUDES DESTINATION include)
foreach(library clBLAS clFFT clblast clave_cblas clave_vkfft)
  if(TARGET ${library}) # some need a C++ compiler, or a peer's header
    install(TARGETS ${library} LIBRARY DESTINATION lib/clave)
  endif()
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/libexec/clave DESTINATION libexec OPTIONAL)

file(GLOB compatible_headers include/cl[BFb]*.h)
install(FILES ${compatible_headers} DESTINATION include/clave/compat)
install(FILES include/clave.h DESTINATION include)
install(DIRECTORY include/clave DESTINATION include)

install(FILES README.md LICENSE DESTINATION share/doc/clave)
install(DIRECTORY docs DESTINATION share/doc/clave)

configure_file(cmake/clave.pc.in clave.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/clave.pc DESTINATION lib/pkgconfig)

write_basic_package_version_file(ClaveConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT Clave NAMESPACE Clave:: FILE ClaveTargets.cmake DESTINATION lib/cmake/Clave)
install(FILES cmake/ClaveConfig.cmake ${PROJECT_BINARY_DIR}/ClaveConfigVersion.cmake
        DESTINATION lib/cmake/Clave)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Clave project")
set(CPACK_PACKAGE_DESCRIPTION "A library, drop-ins for clBLAS, clFFT and CLBlast, and a program \
that times\nand verifies them beside their rivals.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, ocl-icd-opencl-dev, gnuplot-nox | gnuplot")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libopenblas-dev, libfftw3-dev, libclblast-dev, libclfft-dev")
include(CPack)
