# The program writes its own man page and completion script, so it must be able to run here.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

set(man ${PROJECT_BINARY_DIR}/share/man/man1)
set(completions ${PROJECT_BINARY_DIR}/share/bash-completion/completions)
add_custom_command(
  OUTPUT ${man}/clave.1 ${completions}/clave
  COMMAND ${CMAKE_COMMAND} -E make_directory ${man} ${completions}
  COMMAND clave_program manual > ${man}/clave.1
  COMMAND clave_program completion bash > ${completions}/clave
  DEPENDS clave_program)
add_custom_target(manual ALL DEPENDS ${man}/clave.1)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/man ${PROJECT_BINARY_DIR}/share/bash-completion
        DESTINATION share)
