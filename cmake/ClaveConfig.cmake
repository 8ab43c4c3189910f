# find_package(Clave) gives the target Clave::clave, which brings OpenCL with it.
include(CMakeFindDependencyMacro)
find_dependency(OpenCL)
include(${CMAKE_CURRENT_LIST_DIR}/ClaveTargets.cmake)
