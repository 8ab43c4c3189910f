foreach(name compare report)
  clave_test(${name} SOURCES ${name}.c results.c LIBRARIES ${JANSSON})
  add_dependencies(test_${name} manual)
endforeach()
