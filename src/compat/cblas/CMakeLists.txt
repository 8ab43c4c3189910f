clave_drop_in(clave_cblas SOURCES call.c queue.c routines.c)
target_link_libraries(clave_cblas PRIVATE ${CMAKE_DL_LIBS})
