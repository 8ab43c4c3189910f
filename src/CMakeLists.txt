# The library. Its objects are a target of their own, for the tests of internal functions.
function(embed name folder extension)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*${extension})
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  add_custom_command(
    OUTPUT ${name}.c
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFOLDER=${folder} -DEXTENSION=${extension}
            -DOUTPUT=${name}.c -P ${script}
    DEPENDS ${files} ${script})
endfunction()
embed(embedded_kernels ${CMAKE_CURRENT_SOURCE_DIR}/kernels .cl)
embed(embedded_tuning ${PROJECT_SOURCE_DIR}/tuning .txt)

file(GLOB sources CONFIGURE_DEPENDS runtime/*.c blas/*.c fft/*.c)
add_library(clave_objects OBJECT ${sources} embedded_kernels.c embedded_tuning.c)
target_include_directories(clave_objects PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(clave_objects PRIVATE CLAVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(clave_objects PUBLIC OpenCL::OpenCL Threads::Threads m)

add_library(clave SHARED $<TARGET_OBJECTS:clave_objects>)
target_include_directories(clave PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(clave PUBLIC OpenCL::OpenCL PRIVATE Threads::Threads m)
set_target_properties(clave PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

add_subdirectory(compat)
add_subdirectory(cli)
target_sources(clave_cli PRIVATE runtime/user_path.c) # for its copy of tuning.c
